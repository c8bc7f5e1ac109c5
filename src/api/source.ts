import { basename, dirname, join, relative, resolve } from 'node:path';
import { parseBlueprint, type ParseResult } from '../blueprint/parse.js';
import { parseYaml } from '../model/yaml.js';
import { builtInLibrary } from '../catalog/library.js';
import { failure } from '../model/diagnostic.js';
import type { Files } from '../model/files.js';
import { valueAt } from '../model/path.js';
import { conceal } from '../model/secret.js';
import { isMap, meaningOf } from '../model/value.js';
import { mainFileOf, splitArchivePath, unpackArchive } from './archive.js';
import { displayPath, liveFiles, RecordedFiles } from './blueprint-files.js';
import type { Command } from './command.js';
import type { Pinning } from './remote-files.js';
import { kindOf } from './text-file.js';

/** Where a blueprint's main file is. */
export interface Place {
  /** As messages call it, relative to the project. It may lead through an archive. */
  readonly path: string;
  /** The folder on disk that holds it. */
  readonly folder: string;
  /** The main file of each blueprint that it may import, by id, from `folder`. */
  readonly blueprints: ReadonlyMap<string, string>;
}

export interface Source extends Place {
  readonly files: RecordedFiles;
}

export function sourceOver(command: Command, place: Place, files: Files): Source {
  const show = (file: string, text: string): void =>
    command.showLinesOf(displayPath(dirname(place.path), file), text);
  return { ...place, files: new RecordedFiles(files, show) };
}

/** `given` is a file, an archive, or a folder that holds `blueprint.yaml`. */
export async function findSource(
  command: Command,
  given: string,
  ids: ReadonlyMap<string, string>,
  pinning: Pinning,
): Promise<Source | undefined> {
  const found = await findMainFile(command, given);
  if ((await kindOf(found.file)) !== 'file') return undefined;
  const { path, file } = found;
  const folder = dirname(file);
  const blueprints = new Map(
    [...ids].map(([id, other]) => [id, relative(folder, resolve(command.directory, other))]),
  );
  return sourceOver(
    command,
    { path, folder, blueprints },
    liveFiles(command, folder, dirname(path), pinning),
  );
}

/** The main file's name in messages, and its absolute path on disk. */
export async function findMainFile(
  command: Command,
  given: string,
): Promise<{ path: string; file: string }> {
  const { directory } = command;
  const { archive, inside } = splitArchivePath(given) ?? {};
  if (archive !== undefined && (await kindOf(resolve(directory, archive))) === 'file') {
    const folder = await unpackArchive(command, archive);
    const main = inside || (await mainFileOf(folder, archive));
    return { path: join(archive, main), file: join(folder, main) };
  }
  const isFolder = (await kindOf(resolve(directory, given))) === 'folder';
  const path = isFolder ? join(given, 'blueprint.yaml') : given;
  return { path, file: resolve(directory, path) };
}

export function missingBlueprint(given: string): Error {
  return failure('missing-blueprint', `There is no blueprint at ${given}.`, {
    hint: 'Name one, or run "topoplan init" to start a project here.',
  });
}

/** `sensitive` names the inputs that are secret without being hidden. */
export async function parseSource(
  command: Command,
  source: Source,
  sensitive: readonly string[],
): Promise<ParseResult> {
  const { path, files, blueprints } = source;
  const display = (file: string): string => displayPath(dirname(path), file);
  const result = await parseBlueprint(basename(path), {
    files,
    library: builtInLibrary,
    display,
    blueprints,
  });
  if (result.diagnostics.length > 0) learnSecretDefaults(command, source, sensitive);
  return result;
}

/** A code frame may quote a secret input's default, also in a blueprint that never gets bound. */
export function learnSecretDefaults(
  command: Command,
  { files }: { readonly files: Pick<RecordedFiles, 'contents'> },
  sensitive: readonly string[],
): void {
  for (const [file, text] of Object.entries(files.contents)) {
    const mayHoldOne =
      typeof text === 'string' && (sensitive.length > 0 || text.includes('hidden'));
    const inputs = mayHoldOne ? valueAt(parseYaml(text, file).value, ['inputs']) : undefined;
    for (const [name, input] of Object.entries(isMap(inputs) ? inputs : {})) {
      const isSecret =
        sensitive.includes(name) || meaningOf(valueAt(input, ['hidden']) ?? null) === true;
      if (isSecret) command.redactor.learn(conceal(valueAt(input, ['default']) ?? null));
    }
  }
}
