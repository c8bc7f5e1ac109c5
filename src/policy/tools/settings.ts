import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { unlessAbsent } from '../../model/absence.js';
import { error, failure, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { suggest } from '../../model/suggestion.js';
import { isList, type ValueMap } from '../../model/value.js';

/** Each setting is a list of texts, or one text. Throws every mistake at once. */
export function readSettings<Name extends string>(
  config: ValueMap,
  names: readonly Name[],
): ReadonlyMap<Name, readonly string[]> {
  const settings = new Map<Name, readonly string[]>();
  const mistakes: Diagnostic[] = [];
  for (const [key, value] of Object.entries(config)) {
    const name = names.find((it) => it === key);
    const items = isList(value) ? value : [value];
    if (name === undefined) {
      const hint = suggest(key, names) ?? `Its settings are: ${names.join(', ')}.`;
      mistakes.push(error('unknown-setting', `It has no setting "${key}".`, { path: [key], hint }));
    } else if (items.every((item): item is string => typeof item === 'string' && item !== '')) {
      settings.set(name, items);
    } else {
      const message = `Its setting "${key}" must be a text or a list of texts.`;
      mistakes.push(error('invalid-setting', message, { path: [key] }));
    }
  }
  if (mistakes.length > 0) throw new TopoplanError(mistakes);
  return settings;
}

/** Makes the project's paths whole. checkov would pass over one that does not exist. */
export async function existingPaths(
  paths: readonly string[],
  directory: string,
): Promise<string[]> {
  const found = await Promise.all(paths.map((it) => unlessAbsent(stat(resolve(directory, it)))));
  const missing = paths.filter((_, index) => !found[index]);
  if (missing.length > 0) {
    throw failure('missing-policy', `There is no ${missing.join(' and no ')} in ${directory}.`);
  }
  return paths.map((path) => resolve(directory, path));
}
