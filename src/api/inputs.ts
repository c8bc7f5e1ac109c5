import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import {
  givenValues,
  parseInputsFile,
  parseInputsText,
  type GivenInput,
  type GivenInputs,
} from '../blueprint/given-inputs.js';
import { error } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import type { Command } from './command.js';
import type { BlueprintOptions } from './options.js';
import { kindOf, readText } from './text-file.js';

/** Reads each source of inputs in turn. */
export async function readInputs(
  command: Command,
  sources: NonNullable<BlueprintOptions['inputs']>,
): Promise<GivenInput[]> {
  const parsed: GivenInputs[] = [];
  for (const source of sources) {
    if (typeof source === 'string') parsed.push(...(await readSource(command.directory, source)));
    else parsed.push({ inputs: givenValues(source), diagnostics: [] });
  }
  command.check(parsed.flatMap(({ diagnostics }) => diagnostics));
  return parsed.flatMap(({ inputs }) => inputs);
}

async function readSource(directory: string, source: string): Promise<GivenInputs[]> {
  const readFile = async (file: string): Promise<GivenInputs> =>
    parseInputsFile((await readText(resolve(directory, file), file)) ?? '', file);
  const kind = source === '' ? undefined : await kindOf(resolve(directory, source));
  if (kind === 'file') return [await readFile(source)];
  if (kind === 'folder') {
    const names = (await readdir(resolve(directory, source))).filter((name) =>
      /^[^.].*\.(ya?ml|json)$/i.test(name),
    );
    return Promise.all(names.toSorted(compareText).map((name) => readFile(join(source, name))));
  }
  if (/[=:{]/.test(source)) return [parseInputsText(source)];
  const hint = 'Inputs are a file, a folder, or text such as "a=1;b=2".';
  return [
    {
      inputs: [],
      diagnostics: [error('missing-file', `There is no inputs file "${source}".`, { hint })],
    },
  ];
}
