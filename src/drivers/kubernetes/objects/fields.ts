import { valueAt, type Path } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import { isList, isMap, type Value, type ValueMap } from '../../../model/value.js';

/** What is at a path, secret or not, and null where there is nothing. */
export function plainAt(value: Value, ...path: Path): Value {
  const found = valueAt(value, path) ?? null;
  return typeof found === 'object' && found !== null ? reveal(found).value : found;
}

export function textAt(value: Value, ...path: Path): string | undefined {
  const found = plainAt(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: Value, ...path: Path): number | undefined {
  const found = plainAt(value, ...path);
  return typeof found === 'number' ? found : undefined;
}

export function listAt(value: Value, ...path: Path): readonly Value[] {
  const found = plainAt(value, ...path);
  return isList(found) ? found : [];
}

export function mapAt(value: Value, ...path: Path): ValueMap {
  const found = plainAt(value, ...path);
  return isMap(found) ? found : {};
}

/** Where an item of one list is in another version of that list: by its name, or else its place. */
export function counterpartOf(
  own: readonly Value[],
  index: number,
  other: readonly Value[],
): number {
  const name = textAt(own, index, 'name');
  const isNamesake = (item: Value): boolean => textAt(item, 'name') === name;
  if (name !== undefined && own.filter(isNamesake).length === 1) return other.findIndex(isNamesake);
  return own.length === other.length ? index : -1;
}
