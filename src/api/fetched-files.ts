import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { mapOf } from '../model/value.js';
import { kindOf } from './text-file.js';

/**
 * The SHA-256 of each file that scripts fetch with `ctx`, or null for one that is absent. A saved
 * plan holds only these, as the files themselves may be large, binary or secret.
 */
export async function digestFiles(
  folder: string,
  paths: readonly string[],
): Promise<{ readonly [path: string]: string | null }> {
  const digests: [string, string | null][] = [];
  for (const path of paths) {
    const file = join(folder, path);
    digests.push([path, (await kindOf(file)) === 'file' ? await digestFile(file) : null]);
  }
  return mapOf(digests);
}

export async function digestFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
