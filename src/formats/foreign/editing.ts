import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  member,
  type Value,
  type ValueMap,
} from '../../model/value.js';

/** Ways to read and rewrite JSON of any shape. What has not the expected shape is passed over. */

export type Edit = (value: Value) => Value;

/** Rewrites the named members of a map, and keeps the rest. */
export function edited(value: Value, edits: { readonly [key: string]: Edit }): Value {
  if (!isMap(value)) return value;
  return mapMembers(value, (child, key) => {
    const edit = member(edits, key);
    return edit ? edit(child) : child;
  });
}

/** Rewrites every item of a list, or every member of a map. */
export function each(edit: (child: Value, key: string) => Value): Edit {
  return (value) => mapChildren(value, (child, step) => edit(child, String(step)));
}

export function at(value: Value, ...keys: readonly string[]): Value {
  return keys.reduce((held, key) => (isMap(held) ? (member(held, key) ?? null) : null), value);
}

export function mapAt(value: Value, ...keys: readonly string[]): ValueMap {
  const found = at(value, ...keys);
  return isMap(found) ? found : {};
}

export function listAt(value: Value, ...keys: readonly string[]): readonly Value[] {
  const found = at(value, ...keys);
  return isList(found) ? found : [];
}

export function textAt(value: Value, ...keys: readonly string[]): string {
  const found = at(value, ...keys);
  return typeof found === 'string' ? found : '';
}

export function textsAt(value: Value, ...keys: readonly string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === 'string');
}
