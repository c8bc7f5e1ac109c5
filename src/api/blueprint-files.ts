import { isAbsolute, join } from 'node:path';
import { isUrl, type Files, type FileTree } from '../model/files.js';
import { isMap, mapOf, member, type ValueMap } from '../model/value.js';
import type { Command } from './command.js';
import { pathOnDisk, shownPath } from './composition/archive-paths.js';
import { readTree } from '../plugin/file-tree.js';
import type { Pinning } from './remote-files.js';
import { kindOf, readText } from './text-file.js';

/** A blueprint's path as the user would write it. `folder` is the main file's. */
export function displayPath(folder: string, path: string): string {
  return isUrl(path) || isAbsolute(path) ? path : join(folder, path);
}

/** The files around a main file in `folder`, which messages call `shown`, and those at URLs. */
export function liveFiles(
  command: Command,
  folder: string,
  shown: string,
  pinning: Pinning,
): Files {
  const onDisk = (path: string): Promise<string> => pathOnDisk(command, folder, path, pinning);
  return {
    read: async (path) => {
      if (isUrl(path))
        return (await import('./remote-files.js')).readRemote(command, path, pinning);
      return readText(await onDisk(path), shownPath(displayPath(shown, path)));
    },
    exists: async (path) => !isUrl(path) && (await kindOf(await onDisk(path))) === 'file',
    readTree: async (path, mostBytes) => {
      if (!isUrl(path))
        return readTree(await onDisk(path), shownPath(displayPath(shown, path)), mostBytes);
      const { readRemote } = await import('./remote-files.js');
      const content = await readRemote(command, path, pinning, (bytes) => bytes.toString('base64'));
      return content === undefined ? undefined : { '': content };
    },
  };
}

/** The files that a saved plan holds, as `RecordedFiles.contents` gave them. */
export function embeddedFiles(contents: ValueMap): Files {
  return {
    read: async (path) => {
      const text = member(contents, path);
      return typeof text === 'string' ? text : undefined;
    },
    exists: async (path) => Object.hasOwn(contents, path),
    readTree: async (path) => {
      const tree = member(contents, treeKey(path));
      return isMap(tree) ? (tree as FileTree) : undefined;
    },
  };
}

function treeKey(path: string): string {
  return `${path}/`;
}

/** Remembers each answer, so that a plan rests on one reading of each file and can carry it. */
export class RecordedFiles implements Files {
  readonly #files: Files;
  readonly #onRead: (path: string, text: string) => void;
  readonly #found = new Map<string, string | true | FileTree>();

  constructor(files: Files, onRead: (path: string, text: string) => void) {
    this.#files = files;
    this.#onRead = onRead;
  }

  /** Each file's text, `true` for one that was only looked for, and each tree under `PATH/`. */
  get contents(): ValueMap {
    return mapOf(this.#found);
  }

  async read(path: string): Promise<string | undefined> {
    const known = this.#found.get(path);
    if (typeof known === 'string') return known;
    const text = await this.#files.read(path);
    if (text !== undefined) {
      this.#found.set(path, text);
      this.#onRead(path, text);
    }
    return text;
  }

  async exists(path: string): Promise<boolean> {
    if (!this.#found.has(path) && (await this.#files.exists(path))) this.#found.set(path, true);
    return this.#found.has(path);
  }

  async readTree(path: string, mostBytes?: number): Promise<FileTree | undefined> {
    const known = this.#found.get(treeKey(path));
    const tree = typeof known === 'object' ? known : await this.#files.readTree(path, mostBytes);
    if (tree) this.#found.set(treeKey(path), tree);
    return tree;
  }
}
