import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { failure } from '../model/diagnostic.js';
import type { Command } from './command.js';
import { exampleNames, type ExampleName } from './example-names.js';
import { manifestName } from './manifest.js';
import { packagePath } from './package-files.js';
import { kindOf } from './text-file.js';

/** Gives the files that it wrote. It overwrites none. */
export async function writeExample({ directory }: Command, name?: ExampleName): Promise<string[]> {
  if (name !== undefined && !exampleNames.includes(name)) {
    throw failure('invalid-option', `The examples are ${exampleNames.join(', ')}.`);
  }
  const folder = packagePath('examples', name ?? 'hello');
  const all = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .toSorted();
  // Only the plainest starter can do with a manifest of the user's.
  const keepsManifest = name === undefined && (await kindOf(join(directory, manifestName)));
  const paths = all.filter((path) => !keepsManifest || path !== manifestName);
  for (const path of paths) {
    if (await kindOf(join(directory, path))) {
      throw failure('file-exists', `The starter project would overwrite ${path}.`, {
        hint: 'Start in an empty folder, or write a blueprint.yaml here.',
      });
    }
  }
  for (const path of paths) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), await readFile(join(folder, path)), { flag: 'wx' });
  }
  return paths;
}
