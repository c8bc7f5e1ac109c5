import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { LockedProvider, PlatformHashes } from '../../../formats/lock-file.js';
import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import { namesIn } from '../../../plugin/cache-files.js';
import { platform, type Source } from './source.js';

/** One release of a provider for this platform, unpacked. */
export interface Package {
  readonly folder: string;
  /** Measured from the files. */
  readonly h1: string;
  /** Of the archive that it came from, if it came from one. */
  readonly zh?: string;
  /** What its registry or mirror said of every platform. */
  readonly published?: PlatformHashes;
}

export type Measured = Partial<Pick<Package, 'h1' | 'zh'>>;

/** How hashes contradict the lock. Where either side lacks one, nothing does. */
export function conflictOf(
  found: Measured,
  locked: LockedProvider | undefined,
): string | undefined {
  for (const scheme of ['h1', 'zh'] as const) {
    const [actual, expected] = [found[scheme], locked?.[scheme][platform]];
    if (actual !== undefined && expected !== undefined && actual !== expected) {
      return `it has ${actual}, and the lock file has ${expected} for ${platform}`;
    }
  }
  return undefined;
}

export function lockMismatch(source: Source, place: string, conflict: string): TopoplanError {
  const message = `Provider ${source.name} at ${place} is not the locked package: ${conflict}.`;
  return failure('provider-mismatch', message, {
    hint:
      'It is another build, or has been tampered with. If you trust it, delete the ' +
      'provider\'s entry from the lock file and run "topoplan init".',
  });
}

/** The entry that pins a package. Hashes are only ever added to those already locked. */
export function lockEntryOf(
  version: string,
  { h1, zh, published }: Package,
  locked: LockedProvider | undefined,
): LockedProvider {
  return {
    version,
    h1: { ...published?.h1, [platform]: h1, ...locked?.h1 },
    zh: { ...published?.zh, ...(zh === undefined ? {} : { [platform]: zh }), ...locked?.zh },
  };
}

/** As in OpenTofu: the first file named `terraform-provider-TYPE`, alone or before `_` or `.`. */
export async function findExecutable(source: Source, folder: string): Promise<string | undefined> {
  const pattern = new RegExp(`^terraform-provider-${source.type}(?:$|[_.])`);
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    if (pattern.test(name) && (await stat(path)).isFile()) return path;
  }
  return undefined;
}

export function lacksExecutable(source: Source, place: string): TopoplanError {
  const file = `terraform-provider-${source.type}`;
  return failure('invalid-provider-package', `${place} holds no program named ${file}.`);
}
