import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { namesIn, readCached, replaceFile } from '../../../plugin/cache-files.js';

export interface Hashing {
  readonly cacheDirectory: string;
  readonly signal?: AbortSignal;
}

const noteSchema = v.object({ stamp: v.string(), sha256: v.string() });

/**
 * Terraform's `h1:` of an unpacked package: the SHA-256 of a line for each file. `destination` is
 * where the folder is about to be moved, so that it need not be read again there.
 */
export async function packageHash(
  folder: string,
  hashing: Hashing,
  destination = folder,
): Promise<string> {
  const names = await filesUnder(folder);
  const summary = createHash('sha256');
  for (const name of names.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))) {
    const sha256 = await fileHash(join(folder, name), hashing, join(destination, name));
    summary.update(`${sha256}  ${name}\n`);
  }
  return `h1:${summary.digest('base64')}`;
}

/** Terraform's `zh:` of a zip archive. */
export async function archiveHash(path: string, hashing: Hashing): Promise<string> {
  return `zh:${await fileHash(path, hashing, path)}`;
}

async function filesUnder(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    const status = await stat(path);
    if (status.isFile()) files.push(name);
    if (!status.isDirectory()) continue;
    for (const inner of await filesUnder(path)) files.push(`${name}/${inner}`);
  }
  return files;
}

/** A provider can exceed a gigabyte, so a file is read again only once it looks different. */
async function fileHash(path: string, hashing: Hashing, knownAs: string): Promise<string> {
  const { size, mtimeNs, ino } = await stat(path, { bigint: true });
  const stamp = `${size} ${mtimeNs} ${ino}`;
  const key = createHash('sha256').update(knownAs).digest('hex');
  const notePath = join(hashing.cacheDirectory, 'hashes', `${key}.json`);
  const note = await readCached(notePath, noteSchema);
  if (note?.stamp === stamp) return note.sha256;

  const hash = createHash('sha256');
  const content = createReadStream(path, { highWaterMark: 1024 * 1024, signal: hashing.signal });
  for await (const chunk of content) hash.update(chunk as Buffer);
  const sha256 = hash.digest('hex');
  // A cache that cannot be written costs only time.
  await replaceFile(notePath, JSON.stringify({ stamp, sha256 })).catch(() => undefined);
  return sha256;
}
