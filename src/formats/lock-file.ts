import * as v from 'valibot';
import { failure, messageOf, type TopoplanError } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';

export const lockFileName = 'topoplan.lock.json';

const formatVersion = 1;

export interface Lock {
  /** By `HOST/NAMESPACE/TYPE`. */
  readonly providers: ReadonlyMap<string, LockedProvider>;
  /** The SHA-256 of each fetched import's or script's text, by URL. */
  readonly imports: ReadonlyMap<string, string>;
}

export interface LockedProvider extends PlatformHashes {
  readonly version: string;
}

/** The hashes of one release, each by a platform such as `linux_amd64`. */
export interface PlatformHashes {
  /** Of the unpacked files. */
  readonly h1: Readonly<Record<string, string>>;
  /** Of the zip archive. */
  readonly zh: Readonly<Record<string, string>>;
}

export const emptyLock: Lock = { providers: new Map(), imports: new Map() };

export const platformPattern = /^[a-z0-9]+_[a-z0-9]+$/;
export const hashPatterns = { h1: /^h1:[A-Za-z0-9+/]{43}=$/, zh: /^zh:[0-9a-f]{64}$/ } as const;

function hashesSchema(scheme: keyof PlatformHashes) {
  return v.record(
    v.pipe(v.string(), v.regex(platformPattern, 'not a platform such as linux_amd64')),
    v.pipe(v.string(), v.regex(hashPatterns[scheme], `not a valid ${scheme}: hash`)),
  );
}

export const platformHashesSchema = v.object({ h1: hashesSchema('h1'), zh: hashesSchema('zh') });

// Strict, because a key that is not understood would be lost when the file is next written.
const lockSchema = v.strictObject({
  format_version: v.literal(formatVersion),
  providers: v.record(
    v.string(),
    v.strictObject({ version: v.string(), ...platformHashesSchema.entries }),
  ),
  imports: v.optional(
    v.record(v.string(), v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, 'not a SHA-256'))),
    {},
  ),
});

/** `file` is for messages. */
export function parseLock(text: string, file: string): Lock {
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (thrown) {
    throw invalidLock(file, messageOf(thrown));
  }
  if (v.is(v.object({ format_version: v.number() }), data) && data.format_version > formatVersion) {
    const versions = `format ${data.format_version}, and this topoplan reads ${formatVersion}`;
    throw failure('newer-lock-file', `${file} has ${versions}.`, { hint: 'Upgrade topoplan.' });
  }
  const result = v.safeParse(lockSchema, data);
  if (result.success) {
    const { providers, imports } = result.output;
    return {
      providers: new Map(Object.entries(providers)),
      imports: new Map(Object.entries(imports)),
    };
  }
  const [issue] = result.issues;
  throw invalidLock(file, `${v.getDotPath(issue) ?? 'its top level'}: ${issue.message}`);
}

export function invalidLock(file: string, reason: string): TopoplanError {
  return failure('invalid-lock-file', `${file} is not a valid lock file (${reason}).`, {
    hint: 'Restore it from version control, or delete it and run "topoplan init".',
  });
}

/** Equal locks give equal text. */
export function formatLock(lock: Lock): string {
  const providers = [...lock.providers].map(([name, { version, h1, zh }]): [string, unknown] => [
    name,
    { version, h1: sorted(Object.entries(h1)), zh: sorted(Object.entries(zh)) },
  ]);
  const document = {
    format_version: formatVersion,
    providers: sorted(providers),
    ...(lock.imports.size > 0 && { imports: sorted([...lock.imports]) }),
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

function sorted<T>(entries: readonly [string, T][]): Record<string, T> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => compareText(a, b)));
}
