import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessAbsent } from '../model/absence.js';
import { failure } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import type { FileTree } from '../model/files.js';
import { mapOf } from '../model/value.js';

/** Helm keeps a whole release in one object of a megabyte, so a chart is far below these. */
const limits = { bytes: 64 * 1024 ** 2, entries: 20_000 };

/** Reads a file or all that is under a folder, links followed. `shown` is its name in messages. */
export async function readTree(
  root: string,
  shown: string,
  mostBytes = limits.bytes,
): Promise<FileTree | undefined> {
  if (!(await unlessAbsent(stat(root)))) return undefined;
  const found: [string, string][] = [];
  const paths = [''];
  let bytes = 0;
  for (const path of paths) {
    const status = await stat(join(root, path));
    if (status.isFile()) bytes += status.size;
    if (bytes > mostBytes || paths.length > limits.entries) {
      const most = `${mostBytes / 1024 ** 2} MB or ${limits.entries} files`;
      throw failure('file-too-large', `${shown} holds more than ${most}.`, { file: shown });
    }
    if (status.isFile()) found.push([path, await readFile(join(root, path), 'base64')]);
    if (!status.isDirectory()) continue;
    const names = (await readdir(join(root, path))).filter((name) => !foreign.has(name));
    for (const name of names.toSorted(compareText)) paths.push(path ? `${path}/${name}` : name);
  }
  return mapOf(found);
}

const foreign = new Set(['.git', '.topoplan', '.terraform']);
