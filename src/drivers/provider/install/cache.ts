import { chmod, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { platformHashesSchema } from '../../../formats/lock-file.js';
import { failure, systemCodeOf } from '../../../model/diagnostic.js';
import { unlessAbsent } from '../../../model/absence.js';
import { namesIn, readCached } from '../../../plugin/cache-files.js';
import { packageHash, type Hashing } from './hashes.js';
import { findExecutable, lacksExecutable, type Package } from './package.js';
import type { Candidate } from './plugin-folders.js';
import { platform, type Source } from './source.js';
import { parseVersion, type Version } from './version.js';

/*
 * An entry of the cache is a folder named after its archive's hash, so two builds of one version
 * never meet. It holds `package/` and `record.json`, appears whole by a rename, and never changes.
 */

const recordSchema = v.object({
  h1: v.string(),
  zh: v.string(),
  published: v.optional(platformHashesSchema),
});

export function downloadsFolder(cacheDirectory: string): string {
  return resolve(cacheDirectory, 'providers');
}

export function downloadEntry(cache: string, source: Source, version: Version, zh: string): string {
  return join(downloadsFolder(cache), source.name, version.text, platform, zh.slice('zh:'.length));
}

/** Apart from downloads, so that one project's local archive is never offered to another. */
export function localArchiveEntry(cache: string, zh: string): string {
  return resolve(cache, 'unpacked', zh.slice('zh:'.length));
}

export async function searchCache(source: Source, cacheDirectory: string): Promise<Candidate[]> {
  const folder = join(downloadsFolder(cacheDirectory), source.name);
  const found: Candidate[] = [];
  for (const version of (await namesIn(folder)).flatMap((name) => parseVersion(name) ?? [])) {
    const builds = join(folder, version.text, platform);
    for (const build of await namesIn(builds)) {
      found.push({ kind: 'cached', version, path: join(builds, build) });
    }
  }
  return found;
}

/** The package in an entry, if there is one. Its files must be those that were unpacked. */
export async function readEntry(entry: string, hashing: Hashing): Promise<Package | undefined> {
  if ((await namesIn(entry)).length === 0) return undefined;
  const folder = join(entry, 'package');
  const record = await readCached(join(entry, 'record.json'), recordSchema);
  if (record && record.h1 === (await unlessAbsent(packageHash(folder, hashing)))) {
    return { ...record, folder };
  }
  throw failure('provider-mismatch', `The cached provider in ${entry} has been altered.`, {
    hint: 'Delete that folder and run the command again.',
  });
}

/** Lends a scratch folder on the cache's file system. */
export async function withScratch<T>(
  cache: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const parent = resolve(cache, 'partial');
  await mkdir(parent, { recursive: true });
  const scratch = await mkdtemp(join(parent, 'provider-'));
  try {
    return await use(scratch);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export interface Arrival extends Pick<Package, 'published'> {
  readonly source: Source;
  readonly archive: string;
  readonly zh: string;
  /** Where the archive came from, for messages. */
  readonly place: string;
  /** Throws to keep the package out of the cache. */
  accept?(h1: string): void;
}

export async function addEntry(
  entry: string,
  arrival: Arrival,
  hashing: Hashing,
): Promise<Package> {
  const { source, archive, zh, published, place } = arrival;
  const { unzip } = await import('../../../plugin/unzip.js');
  return withScratch(hashing.cacheDirectory, async (scratch) => {
    const draft = join(scratch, 'entry');
    const [unpacked, folder] = [join(draft, 'package'), join(entry, 'package')];
    await unzip(archive, unpacked, place, hashing.signal);
    const executable = await findExecutable(source, unpacked);
    if (executable === undefined) throw lacksExecutable(source, place);
    await chmod(executable, 0o755);
    const record = { h1: await packageHash(unpacked, hashing, folder), zh, published };
    arrival.accept?.(record.h1);
    await writeFile(join(draft, 'record.json'), JSON.stringify(record), { flush: true });

    await mkdir(dirname(entry), { recursive: true });
    try {
      await rename(draft, entry);
    } catch (thrown) {
      const wasBeaten = ['ENOTEMPTY', 'EEXIST'].includes(systemCodeOf(thrown) ?? '');
      const theirs = wasBeaten ? await readEntry(entry, hashing) : undefined;
      if (theirs?.h1 !== record.h1) throw thrown;
    }
    return { ...record, folder };
  });
}
