import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { unlessAbsent } from '../../../model/absence.js';
import type { FileTree } from '../../../model/files.js';
import { resourceKey } from '../../../model/script-program.js';
import { member } from '../../../model/value.js';
import { misuse } from './command-line.js';

/** The blueprint's files: those that the task carries, and otherwise those in its folder now. */
export class Resources {
  readonly #carried: FileTree;
  readonly #folder: string;

  constructor(carried: FileTree, folder: string) {
    this.#carried = carried;
    this.#folder = folder;
  }

  async file(name: string): Promise<Buffer> {
    const key = keyOf(name);
    const carried = member(this.#carried, key);
    if (carried !== undefined) return Buffer.from(carried, 'base64');
    const path = join(this.#folder, key);
    if (!(await unlessAbsent(stat(path)))?.isFile()) throw this.#absence(name);
    return readFile(path);
  }

  /** The files under a folder, by their paths from the blueprint's. */
  async list(name: string): Promise<string[]> {
    const key = keyOf(name);
    if (Object.hasOwn(this.#carried, `${key}/`)) {
      const isInside = (path: string): boolean => key === '.' || path.startsWith(`${key}/`);
      return Object.keys(this.#carried).filter((path) => isInside(path) && !path.endsWith('/'));
    }
    const root = join(this.#folder, key);
    if (!(await unlessAbsent(stat(root)))?.isDirectory()) throw this.#absence(`folder ${name}`);
    const files: string[] = [];
    for (const path of await readdir(root, { recursive: true })) {
      if (/(?:^|\/)\.(?:git|topoplan)(?:\/|$)/.test(path)) continue;
      if ((await stat(join(root, path))).isFile()) files.push(posix.join(key, path));
    }
    return files;
  }

  #absence(what: string): Error {
    return misuse(`there is no ${what} in the blueprint's folder, ${this.#folder}`);
  }
}

function keyOf(name: string): string {
  const key = resourceKey(name);
  if (key === undefined) throw misuse(`${name} is not a path inside the blueprint's folder`);
  return key;
}
