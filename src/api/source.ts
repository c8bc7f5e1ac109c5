import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Blueprint } from '../blueprint/blueprint.js';
import { parseBlueprint } from '../blueprint/parse.js';
import { builtInLibrary } from '../catalog/library.js';
import { failure, type Diagnostic } from '../model/diagnostic.js';
import type { Files } from '../model/files.js';
import { diskFiles, displayPath, RecordedFiles } from './blueprint-files.js';
import type { Command } from './command.js';
import { kindOf } from './text-file.js';

/** A blueprint's main file, and the way to the files around it. */
export interface Source {
  /** Relative to the project, as are the paths in `blueprints`. */
  readonly path: string;
  readonly files: RecordedFiles;
  readonly blueprints: ReadonlyMap<string, string>;
}

export function sourceOver(
  command: Command,
  path: string,
  files: Files,
  blueprints: ReadonlyMap<string, string>,
): Source {
  const show = (file: string, text: string): void =>
    command.showLinesOf(displayPath(dirname(path), file), text);
  return { path, files: new RecordedFiles(files, show), blueprints };
}

/** `given` is a file, or a folder that holds `blueprint.yaml`. */
export async function findSource(
  command: Command,
  given: string,
  blueprints: ReadonlyMap<string, string>,
): Promise<Source | undefined> {
  const { directory } = command;
  const isFolder = (await kindOf(resolve(directory, given))) === 'folder';
  const path = isFolder ? join(given, 'blueprint.yaml') : given;
  if ((await kindOf(resolve(directory, path))) !== 'file') return undefined;
  return sourceOver(command, path, diskFiles(directory, dirname(path)), blueprints);
}

export function missingBlueprint(given: string): Error {
  return failure('missing-blueprint', `There is no blueprint at ${given}.`, {
    hint: 'Name one, or run "topoplan init" to start a project here.',
  });
}

export function parseSource(
  { directory }: Command,
  { path, files, blueprints }: Source,
): Promise<{ blueprint: Blueprint | undefined; diagnostics: Diagnostic[] }> {
  const folder = dirname(path);
  const fromFolder = (other: string): string =>
    relative(resolve(directory, folder), resolve(directory, other));
  return parseBlueprint(basename(path), {
    files,
    library: builtInLibrary,
    display: (file) => displayPath(folder, file),
    blueprints: new Map([...blueprints].map(([id, other]) => [id, fromFolder(other)])),
  });
}
