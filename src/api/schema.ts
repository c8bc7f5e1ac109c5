import { namedSections, otherSections } from '../blueprint/syntax/grammar.js';
import { newestVersion, versionName } from '../blueprint/syntax/version.js';
import { primitives } from '../blueprint/types/primitives.js';
import { blueprintSchema } from '../catalog/reference/blueprint-schema.js';
import { formatJson } from '../model/json.js';
import { readBuiltInTypes } from './declared-types.js';
import type { Json } from './options.js';

/** A JSON Schema, in draft-07, for any file of a blueprint. It is the same in every project. */
export async function schema(): Promise<{ readonly [keyword: string]: Json }> {
  const language = {
    versions: Array.from({ length: newestVersion + 1 }, (_, version) => versionName(version)),
    sections: { ...otherSections, ...namedSections },
    primitives,
  };
  const generated = blueprintSchema(language, await readBuiltInTypes());
  return JSON.parse(formatJson(generated)) as { readonly [keyword: string]: Json };
}
