import {
  ExactNumber,
  isList,
  Literal,
  mapMembers,
  Secret,
  Unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { reveal } from '../../model/secret.js';
import type { Json, JsonObject } from './types.js';

/** Stands for a value that only apply can tell, whatever its type will be. It is Pulumi's text. */
export const unknownValue: string = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';

/** Whether this very value is unknown. A list or map that holds an unknown is not. */
export function isUnknown(value: unknown): boolean {
  return value === unknownValue;
}

/** A frozen copy as analyzers see it: secrets in the clear, unknowns and long numbers as text. */
export function plainMap(map: ValueMap): JsonObject {
  return Object.freeze(mapMembers(map, plainValue));
}

function plainValue(value: Value): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (isList(value)) return Object.freeze(value.map(plainValue));
  if (value instanceof Unknown) return unknownValue;
  if (value instanceof Secret) return plainValue(reveal(value).value);
  if (value instanceof Literal) return plainValue(value.meaning);
  return value instanceof ExactNumber ? value.text : plainMap(value);
}
