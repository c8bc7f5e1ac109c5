import { open, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { unlessAbsent } from '../model/absence.js';
import { failure } from '../model/diagnostic.js';
import type { AnalyzerChoice } from '../model/policy.js';
import { suggest } from '../model/suggestion.js';
import { findOnPath } from '../plugin/search-path.js';
import type { Analyzer, Surroundings } from './analyzer.js';
import { matches } from './pattern.js';
import type { Launch } from './runner.js';

type Start = (surroundings: Surroundings, choice: AnalyzerChoice) => Promise<Analyzer>;

const builtIn = new Map<string, Start>([
  [
    'baseline',
    async (it, choice) => {
      const { baseline } = await import('./baseline/index.js');
      requireUnderstood(choice, Object.keys(baseline.rules));
      return (await import('./kit/in-process.js')).runInProcess(baseline, it);
    },
  ],
  ['checkov', async (it) => (await import('./tools/checkov.js')).startCheckov(it)],
  ['trivy', async (it) => (await import('./tools/trivy.js')).startTrivy(it)],
]);

const conftest = 'conftest:';

/** How to start what the user has named. Its code is loaded only then. */
export function launchOf(
  choice: AnalyzerChoice,
  surroundings: Omit<Surroundings, 'config' | 'signal'>,
): Launch {
  const { use, config, timeout } = choice;
  const isScanner = use === 'checkov' || use === 'trivy' || use.startsWith(conftest);
  return {
    name: use,
    limit: (resources) => timeout ?? (isScanner ? 120 + resources / 5 : 30 + resources / 20),
    start: (signal) => start(choice, { ...surroundings, config, signal }),
  };
}

/** A misspelt rule would leave the level that was meant unset. */
function requireUnderstood(
  { use, config, levels }: AnalyzerChoice,
  rules: readonly string[],
): void {
  if (Object.keys(config).length > 0) throw failure('invalid-config', 'It takes no "config".');
  for (const [pattern] of levels) {
    if (rules.some((rule) => matches(pattern, rule) || matches(pattern, `${use}/${rule}`)))
      continue;
    throw failure(
      'invalid-config',
      `It has no rule "${pattern}". ${suggest(pattern, rules) ?? ''}`.trim(),
    );
  }
}

async function start(choice: AnalyzerChoice, surroundings: Surroundings): Promise<Analyzer> {
  const { use } = choice;
  if (use === '') throw failure('missing-analyzer', 'Its name is empty.');
  const { directory, environment } = surroundings;
  const known = builtIn.get(use);
  if (known) return known(surroundings, choice);
  if (use.startsWith(conftest)) {
    const folder = resolve(directory, use.slice(conftest.length));
    return (await import('./tools/conftest.js')).startConftest(folder, surroundings);
  }

  const isPath = /^\.{0,2}\//.test(use);
  const name = `analyzer-${use.replaceAll('/', '_')}`;
  const installed = isPath ? undefined : await findOnPath(name, environment, directory);
  if (installed !== undefined) return startExecutable(installed, surroundings);
  const path = resolve(directory, use);
  const status = await unlessAbsent(stat(path));
  if (!status) {
    const near = suggest(use, [...builtIn.keys(), `${conftest}DIR`]) ?? '';
    const elsewhere = isPath ? '' : `, and no ${name} on PATH`;
    throw failure(
      'missing-analyzer',
      `There is no file or folder ${use}${elsewhere}. ${near}`.trim(),
    );
  }
  if (status.isDirectory())
    return (await import('./pulumi/host.js')).startPolicyPack(path, surroundings);
  const isScript = /\.[cm]?[jt]s$/.test(path);
  if ((status.mode & 0o111) !== 0 && (!isScript || (await hasShebang(path)))) {
    return startExecutable(path, surroundings);
  }
  if (isScript) return (await import('./module/host.js')).startModule(path, surroundings);
  throw failure('missing-analyzer', `${use} is neither a JavaScript module nor executable.`);
}

async function startExecutable(path: string, surroundings: Surroundings): Promise<Analyzer> {
  return (await import('./cocorpc/host.js')).startExecutable(path, surroundings);
}

async function hasShebang(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(2))).buffer.toString() === '#!';
  } finally {
    await file.close();
  }
}
