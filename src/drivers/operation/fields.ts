import { valueAt } from '../../model/path.js';
import { pythonText } from '../../model/python-text.js';
import { conceal, reveal } from '../../model/secret.js';
import {
  isList,
  isMap,
  mapMembers,
  meaningOf,
  Secret,
  Unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';

/** The members of a map, each of them secret if the map is. Anything else has none. */
export function membersOf(value: Value): ValueMap {
  if (isMap(value)) return value;
  const content = value instanceof Secret ? reveal(value).value : null;
  return isMap(content) ? mapMembers(content, (child) => conceal(child)) : {};
}

export function membersAt(value: Value, key: string): ValueMap {
  return membersOf(valueAt(value, [key]) ?? null);
}

/** The meaning of a member, secret or not. Null where there is none. */
export function plainAt(holder: Value, key: string): Value {
  return meaningOf(reveal(valueAt(holder, [key]) ?? null).value);
}

/** Empty where it is unset or not yet known. */
export function textAt(holder: Value, key: string): string {
  const { value } = reveal(valueAt(holder, [key]) ?? null);
  return value === null || value instanceof Unknown ? '' : pythonText(value);
}

/** The known items of a list, and of lists within it. One text counts as a list of it. */
export function textsAt(holder: Value, key: string): string[] {
  const textsOf = (value: Value): string[] => {
    if (isList(value)) return value.flatMap(textsOf);
    return value === null || value === '' || value instanceof Unknown ? [] : [pythonText(value)];
  };
  return textsOf(plainAt(holder, key));
}

export function isBlank(value: Value): boolean {
  const plain = reveal(value).value;
  const isHollow = (isMap(plain) || isList(plain)) && Object.keys(plain).length === 0;
  return plain === null || plain === '' || isHollow;
}
