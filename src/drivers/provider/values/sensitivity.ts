import { childAt, type Path } from '../../../model/path.js';
import { conceal, concealAt, isMarked, reveal } from '../../../model/secret.js';
import { isList, isMap, Secret, type Value, type ValueMap } from '../../../model/value.js';
import { mapFields, type Field, type Fields, type Schema } from '../schema.js';
import { upToSet, type Slot } from './dynamic.js';

/** Conceals what the schema calls sensitive or write-only. */
export function concealInputs(fields: Fields, inputs: ValueMap): ValueMap {
  return concealFields(fields, inputs, (field) => field.sensitive);
}

/** Conceals a provider's answer where the schema calls it sensitive, and where `inputs` are. */
export function concealValue(
  schema: Schema,
  value: ValueMap,
  slots: readonly Slot[],
  inputs: ValueMap,
): ValueMap {
  const paths = reveal(inputs).paths.map((path) => upToSet(schema.type, path, slots));
  return concealFields(schema.fields, concealAt(value, paths), (field) => field.masked);
}

function concealFields(
  fields: Fields,
  object: ValueMap,
  isSensitive: (field: Field) => boolean,
): ValueMap {
  return mapFields(fields, object, (field, value) => {
    // The order of a set's items would tell something of a secret in one of them.
    const isSecretSet = field.nesting === 'set' && isMarked(value);
    return isSensitive(field) || isSecretSet ? conceal(value) : value;
  });
}

/** The start of a path, up to the first secret on it. The keys inside a secret are its content. */
export function upToSecret(value: Value, path: Path): Path {
  let current: Value | undefined = value;
  for (const [depth, step] of path.entries()) {
    if (current instanceof Secret) return path.slice(0, depth);
    current = isList(current) || isMap(current) ? childAt<Value>(current, step) : undefined;
  }
  return path;
}
