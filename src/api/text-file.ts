import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { unlessAbsent } from '../model/absence.js';
import { failure } from '../model/diagnostic.js';

const decoder = new TextDecoder('utf-8', { fatal: true });

/** Far above any blueprint, script or inputs file. */
const largestFile = 32 * 1024 ** 2;

/** A string holds no more. */
const longestString = 500 * 1024 ** 2;

export async function kindOf(path: string): Promise<'file' | 'folder' | undefined> {
  const status = await unlessAbsent(stat(path));
  return status && (status.isDirectory() ? 'folder' : 'file');
}

/** A file that a user wrote, without any byte-order mark. `shown` is its name in messages. */
export async function readText(path: string, shown: string): Promise<string | undefined> {
  const bytes = await readBytes(path, shown, largestFile);
  return bytes && decodeText(bytes, shown);
}

/** A plan, a state or an export, which must exist. */
export async function readLargeFile(directory: string, file: string): Promise<Buffer> {
  const bytes = await readBytes(resolve(directory, file), file, longestString);
  if (!bytes) throw failure('missing-file', `There is no file ${file}.`);
  return bytes;
}

export async function readBytes(
  path: string,
  shown: string,
  limit: number,
): Promise<Buffer | undefined> {
  if ((await kindOf(path)) !== 'file') return undefined;
  if ((await stat(path)).size > limit) {
    throw failure('file-too-large', `${shown} is larger than ${limit / 1024 ** 2} MB.`, {
      file: shown,
    });
  }
  return readFile(path);
}

export function decodeText(bytes: Uint8Array, shown: string): string {
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    throw failure('invalid-encoding', `${shown} is not UTF-8 text.`, {
      file: shown,
      hint: 'Save it as UTF-8.',
      cause,
    });
  }
}
