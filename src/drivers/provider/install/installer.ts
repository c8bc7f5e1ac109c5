import { access, constants } from 'node:fs/promises';
import type { Lock, LockedProvider } from '../../../formats/lock-file.js';
import { diagnosticsOf, failure, TopoplanError } from '../../../model/diagnostic.js';
import type { Diagnostic } from '../../../model/diagnostic.js';
import { appendTo } from '../../../model/graph.js';
import { readLock, updateLock } from './lock.js';
import { needOf, type InstallRequirement } from './need.js';
import type { InstallOptions } from './options.js';
import { findExecutable, lacksExecutable, lockEntryOf } from './package.js';
import { findProvider } from './search.js';
import { parseSource, type Source } from './source.js';

export type { InstallOptions, InstallRequirement };

export interface InstalledProvider {
  /** `HOST/NAMESPACE/TYPE`, with the host under which it was found. */
  readonly name: string;
  readonly version: string;
  readonly executable: string;
  /** The package's `h1:` hash. */
  readonly digest: string;
}

type Request = InstallRequirement & { readonly parsed: Source };

/**
 * Finds or downloads each provider and checks it against the lock file. The result is keyed by each
 * requirement's `source`. If any fails, one error names them all and the lock file stays as it was.
 */
export async function installProviders(
  requirements: readonly InstallRequirement[],
  options: InstallOptions,
): Promise<ReadonlyMap<string, InstalledProvider>> {
  const installed = new Map<string, InstalledProvider>();
  if (requirements.length === 0) return installed;

  const diagnostics: Diagnostic[] = [];
  const byName = new Map<string, [Request, ...Request[]]>();
  for (const requirement of requirements) {
    try {
      const parsed = parseSource(requirement.source);
      appendTo<string, Request>(byName, parsed.name, { ...requirement, parsed });
    } catch (thrown) {
      diagnostics.push(...located(thrown, [requirement]));
    }
  }

  const lock = await readLock(options.lockFile);
  const groups = [...byName.values()];
  const results = await Promise.allSettled(groups.map((group) => install(group, lock, options)));
  if (options.signal?.aborted) throw failure('cancelled', 'Installing providers was cancelled.');

  const entries = new Map<string, LockedProvider>();
  for (const [index, result] of results.entries()) {
    const group = groups[index] ?? [];
    if (result.status === 'rejected') {
      diagnostics.push(...located(result.reason, group));
      continue;
    }
    const { provider, entry } = result.value;
    entries.set(group[0]?.parsed.name ?? provider.name, entry);
    for (const { source } of group) installed.set(source, provider);
  }
  if (diagnostics.length > 0) throw new TopoplanError(diagnostics);
  if (options.writeLock) await updateLock(options.lockFile, { providers: entries });
  return installed;
}

async function install(
  requests: readonly [Request, ...Request[]],
  lock: Lock,
  options: InstallOptions,
): Promise<{ readonly provider: InstalledProvider; readonly entry: LockedProvider }> {
  const { parsed: source } = requests.find(({ parsed }) => parsed.hasHost) ?? requests[0];
  const need = needOf(source, requests, lock.providers.get(source.name), options);
  const found = await findProvider(need, options);
  const { folder, h1 } = found.package;

  const executable = await findExecutable(source, folder);
  if (executable === undefined) throw lacksExecutable(source, folder);
  await access(executable, constants.X_OK).catch((cause: unknown) => {
    const hint = 'Make it executable with "chmod +x".';
    throw failure('invalid-provider-package', `${executable} cannot be run.`, { cause, hint });
  });
  const version = found.version.text;
  return {
    provider: {
      name: [found.host ?? source.host, source.namespace, source.type].join('/'),
      version,
      executable,
      digest: h1,
    },
    entry: lockEntryOf(version, found.package, found.locked),
  };
}

function located(thrown: unknown, requirements: readonly InstallRequirement[]): Diagnostic[] {
  const location = requirements.find(({ locate }) => locate)?.locate?.();
  return diagnosticsOf(thrown).map((diagnostic) => ({ ...location, ...diagnostic }));
}
