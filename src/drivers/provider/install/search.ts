import type { LockedProvider } from '../../../formats/lock-file.js';
import { failure, TopoplanError } from '../../../model/diagnostic.js';
import { addEntry, downloadsFolder, localArchiveEntry, readEntry, searchCache } from './cache.js';
import { allows, formatConstraint, type Constraint } from './constraint.js';
import { archiveHash, packageHash } from './hashes.js';
import type { Need } from './need.js';
import type { InstallOptions } from './options.js';
import { conflictOf, lockMismatch, type Package } from './package.js';
import { searchPluginFolders, type Candidate } from './plugin-folders.js';
import { platform } from './source.js';
import { compareVersions, newestOf, parseVersion, type Version } from './version.js';

export interface Found {
  readonly version: Version;
  readonly package: Package;
  readonly host?: string;
  /** The lock's entry, if it is for this version. */
  readonly locked: LockedProvider | undefined;
}

/** The versions that each place that was searched had. */
type Searched = Map<string, readonly Version[]>;

/** Looks in the plugin folders, then the cache, then on the network. */
export async function findProvider(need: Need, options: InstallOptions): Promise<Found> {
  const searched: Searched = new Map();
  for (const constraint of need.choices) {
    const found = await search(need, constraint, options, searched).catch((thrown: unknown) => {
      const [first] = thrown instanceof TopoplanError ? thrown.diagnostics : [];
      if (first?.code !== 'download-failed') throw thrown;
      const message = `${describeSearch(need, constraint, searched)}\n${first.message}`;
      throw failure(first.code, message, { cause: thrown, hint: hints.unreachable });
    });
    if (found) return found;
  }
  const message = describeSearch(need, need.choices.at(-1) ?? [], searched);
  const hint = options.offline ? hints.offline : hints.absent;
  const isPinned = need.locked !== undefined && !options.upgrade;
  throw failure('provider-not-found', message, {
    hint: isPinned ? `${hint} ${hints.locked}` : hint,
  });
}

const hints = {
  offline: 'Put it under TOPOPLAN_PLUGIN_DIR, or run again without --offline and TOPOPLAN_OFFLINE.',
  absent: 'Check the source and the version, or put the provider under TOPOPLAN_PLUGIN_DIR.',
  unreachable:
    'Check the network, set TOPOPLAN_PROVIDER_MIRROR, or put the provider under TOPOPLAN_PLUGIN_DIR.',
  locked: 'That version is locked: "topoplan init --upgrade" chooses again.',
};

async function search(
  need: Need,
  constraint: Constraint,
  options: InstallOptions,
  searched: Searched,
): Promise<Found | undefined> {
  const { source } = need;
  const choose = (place: string, versions: readonly Version[]): Version | undefined => {
    searched.set(place, versions);
    return newestOf(versions.filter((version) => allows(constraint, version)));
  };

  const local = await searchPluginFolders(source, options.pluginDirectories);
  const folders = options.pluginDirectories.join(', ') || 'none is set';
  const localVersion = choose(`the plugin folders (${folders})`, versionsOf(local));
  if (localVersion) {
    const { found, mismatch } = await firstMatching(need, local, localVersion, options);
    if (mismatch) throw mismatch;
    return found;
  }

  const cached = await searchCache(source, options.cacheDirectory);
  const cachePlace = `the cache (${downloadsFolder(options.cacheDirectory)})`;
  const cachedVersion = choose(cachePlace, versionsOf(cached));
  if (cachedVersion && (options.offline || !options.upgrade)) {
    // The cache serves many projects, so another build there is no reason to refuse a download.
    const { found, mismatch } = await firstMatching(need, cached, cachedVersion, options);
    if (mismatch && options.offline) throw mismatch;
    if (found) return found;
  }
  if (options.offline) return undefined;

  const { openRemote, downloadPackage } = await import('./remote-package.js');
  const remote = await openRemote(source, options);
  const version = choose(remote.place, await remote.versions());
  if (!version) return undefined;
  const { found } = await firstMatching(need, cached, version, options);
  if (found) return found;
  const locked = lockedAt(need, version);
  return {
    version,
    locked,
    package: await downloadPackage(remote, source, version, locked, options),
  };
}

function versionsOf(candidates: readonly Candidate[]): Version[] {
  return candidates.map(({ version }) => version);
}

function lockedAt({ locked }: Need, version: Version): LockedProvider | undefined {
  const pinned = parseVersion(locked?.version ?? '');
  return pinned && compareVersions(pinned, version) === 0 ? locked : undefined;
}

/** The first build of a version that agrees with the lock, or else how the first one differs. */
async function firstMatching(
  need: Need,
  candidates: readonly Candidate[],
  version: Version,
  options: InstallOptions,
): Promise<{ readonly found?: Found; readonly mismatch?: TopoplanError }> {
  const locked = lockedAt(need, version);
  let mismatch: TopoplanError | undefined;
  for (const candidate of candidates) {
    if (compareVersions(candidate.version, version) !== 0) continue;
    const build = await openCandidate(need, candidate, options);
    if (!build) continue;
    const conflict = conflictOf(build, locked);
    if (conflict === undefined)
      return { found: { version, locked, package: build, host: candidate.host } };
    mismatch ??= lockMismatch(need.source, candidate.path, conflict);
  }
  return { mismatch };
}

async function openCandidate(
  { source }: Need,
  { kind, path }: Candidate,
  options: InstallOptions,
): Promise<Package | undefined> {
  if (kind === 'cached') return readEntry(path, options);
  if (kind === 'folder') return { folder: path, h1: await packageHash(path, options) };
  const zh = await archiveHash(path, options);
  const entry = localArchiveEntry(options.cacheDirectory, zh);
  const arrival = { source, archive: path, zh, place: path };
  return (await readEntry(entry, options)) ?? addEntry(entry, arrival, options);
}

const versionsShown = 5;

function describeSearch({ source }: Need, constraint: Constraint, searched: Searched): string {
  const wanted = [source.name, formatConstraint(constraint)].join(' ').trim();
  const places = [...searched].map(([place, versions]) => {
    const texts = [...new Set(versions.toSorted(compareVersions).map(({ text }) => text))];
    const shown = texts.length > versionsShown ? ['...', ...texts.slice(-versionsShown)] : texts;
    return `  ${place}: ${shown.join(', ') || 'nothing'}`;
  });
  return [`Provider ${wanted} for ${platform} was not found. Searched:`, ...places].join('\n');
}
