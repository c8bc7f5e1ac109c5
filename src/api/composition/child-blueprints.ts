import { dirname, posix } from 'node:path';
import type { Blueprint } from '../../blueprint/parse.js';
import { failure, TopoplanError } from '../../model/diagnostic.js';
import { isUrl, type Files } from '../../model/files.js';
import { splitArchivePath } from '../archive.js';
import { displayPath } from '../blueprint-files.js';
import type { Command } from '../command.js';
import { parseSource, sourceOver, type Source } from '../source.js';
import { folderInArchive, shownPath } from './archive-paths.js';

/** A blueprint of the plan. Its paths are from the main blueprint's folder. */
export interface Parsed {
  readonly main: string;
  readonly folder: string;
  /** Its files are from its own folder, and its `folder` on disk is the main blueprint's. */
  readonly source: Source;
  readonly blueprint: Blueprint;
}

/** Stands for the main blueprint's folder, so that a way out of it and back needs no real name. */
const base = '/@'.repeat(64);

/** Takes a path from a blueprint's folder, and gives it from the main blueprint's. */
export function fromMainFolder(folder: string, path: string): string {
  if (isUrl(path) || posix.isAbsolute(path)) return path;
  if (posix.isAbsolute(folder)) return posix.join(folder, path);
  return posix.relative(base, posix.join(base, folder, path)) || '.';
}

/** Finds and parses the blueprints of Components, each once, through the main blueprint's files. */
export class ChildBlueprints {
  readonly #command: Command;
  readonly #root: Source;
  readonly #parsed = new Map<string, Promise<Parsed>>();

  constructor(command: Command, root: Source) {
    this.#command = command;
    this.#root = root;
  }

  get ids(): Iterable<string> {
    return this.#root.blueprints.keys();
  }

  /** The main file of a blueprint that the manifest lists, as a file, a folder or an archive. */
  async listed(id: string, mainFile: string): Promise<string | undefined> {
    const path = this.#root.blueprints.get(id);
    if (path === undefined) return undefined;
    const { archive, inside } = splitArchivePath(path) ?? {};
    if (archive !== undefined) return this.inArchive(archive, inside || mainFile);
    return /\.ya?ml$/i.test(path) ? path : fromMainFolder(path, mainFile);
  }

  /** `archive` may be a folder too. */
  async inArchive(archive: string, mainFile: string): Promise<string> {
    const isPacked = isUrl(archive) || (await this.#root.files.exists(archive));
    if (!isPacked && splitArchivePath(archive)?.inside === '') {
      throw failure('missing-archive', `The archive ${this.#shown(archive)} does not exist.`, {
        hint: 'blueprint_archive may also name a folder.',
      });
    }
    return fromMainFolder(isPacked ? folderInArchive(archive) : archive, mainFile);
  }

  parse(main: string): Promise<Parsed> {
    const parsed = this.#parsed.get(main) ?? this.#parse(main);
    this.#parsed.set(main, parsed);
    return parsed;
  }

  async #parse(main: string): Promise<Parsed> {
    if (!(await this.#root.files.exists(main))) {
      throw failure('missing-archive', `There is no blueprint at ${this.#shown(main)}.`, {
        hint: 'Check blueprint_archive and main_file_name.',
      });
    }
    const folder = posix.dirname(main);
    const [here, root] = [posix.resolve(base, folder), this.#root];
    const blueprints = new Map(
      [...root.blueprints].map(([id, path]) => [
        id,
        posix.relative(here, posix.resolve(base, path)),
      ]),
    );
    const place = { path: this.#shown(main), folder: root.folder, blueprints };
    const source = sourceOver(this.#command, place, filesIn(folder, root.files));
    const { blueprint, diagnostics } = await parseSource(this.#command, source, []);
    this.#command.report(diagnostics.filter(({ severity }) => severity === 'warning'));
    if (!blueprint) throw new TopoplanError(diagnostics.filter((it) => it.severity === 'error'));
    return { main, folder, source, blueprint };
  }

  #shown(path: string): string {
    return shownPath(displayPath(dirname(this.#root.path), path));
  }
}

function filesIn(folder: string, files: Files): Files {
  return {
    read: (path) => files.read(fromMainFolder(folder, path)),
    exists: (path) => files.exists(fromMainFolder(folder, path)),
    readTree: (path) => files.readTree(fromMainFolder(folder, path)),
  };
}
