import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { failure, hasErrors, systemCodeOf, TopoplanError } from '../../model/diagnostic.js';
import { valueAt } from '../../model/path.js';
import type { Value } from '../../model/value.js';
import { parseYaml } from '../../model/yaml.js';
import type { Command } from '../../plugin/process.js';
import type { Surroundings } from '../analyzer.js';

/** What Pulumi calls the organization of a stack that is in no cloud backend. */
export const organization = 'organization';

const runner = '@pulumi/pulumi/cmd/run-policy-pack';

/** The runner demands the address of an engine, and never reads it. */
const engineAddress = 'none';

/** How to run the pack in an absolute `folder` with its own copy of Pulumi's runner. */
export async function packCommand(folder: string, surroundings: Surroundings): Promise<Command> {
  const file = join(folder, 'PulumiPolicy.yaml');
  const project = await readProject(file);
  const runtime = valueAt(project, ['runtime', 'name']) ?? valueAt(project, ['runtime']);
  if (runtime !== 'nodejs') {
    const found = typeof runtime === 'string' ? `the runtime "${runtime}"` : 'no runtime';
    throw failure('policy-pack-runtime', `${file} names ${found}, and only "nodejs" is supported.`);
  }
  const main = valueAt(project, ['main']);
  const program = resolve(folder, typeof main === 'string' ? main : '.');
  return {
    executable: process.execPath,
    args: [findRunner(folder), engineAddress, program],
    workingDirectory: folder,
    environment: {
      ...surroundings.environment,
      PULUMI_NODEJS_ORGANIZATION: organization,
      PULUMI_NODEJS_PROJECT: surroundings.project,
      PULUMI_NODEJS_STACK: surroundings.deployment,
      PULUMI_NODEJS_DRY_RUN: 'true',
    },
  };
}

async function readProject(file: string): Promise<Value> {
  const text = await readFile(file, 'utf8').catch((cause: unknown) => {
    const reason = systemCodeOf(cause) === 'ENOENT' ? 'does not exist' : 'cannot be read';
    throw failure('policy-pack-missing', `${file} ${reason}.`, { cause });
  });
  const { value, diagnostics } = parseYaml(text, file);
  if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
  return value;
}

function findRunner(folder: string): string {
  try {
    return createRequire(join(folder, 'package.json')).resolve(runner);
  } catch (cause) {
    const message = `The pack's dependencies are not installed. Run "npm install" in ${folder}.`;
    throw failure('policy-pack-not-installed', message, { cause });
  }
}
