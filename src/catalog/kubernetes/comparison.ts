import { sameValue } from '../../model/equality.js';
import { marksIn } from '../../model/jinja/marks.js';
import { valueAt } from '../../model/path.js';
import { conceal, isMarked } from '../../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  member,
  unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';

/**
 * A rendered manifest in which all that differs from its outline is secret, and all that holds a
 * mark is unknown. `rest`, if given, takes the place of every field but those that name the object.
 */
export function settled(manifest: ValueMap, outline: ValueMap, rest: Value | undefined): ValueMap {
  const fields = (map: ValueMap, outlined: Value, naming: readonly string[]): ValueMap =>
    mapMembers(map, (value, key) => {
      const counterpart = valueAt(outlined, [key]);
      if (map === manifest && key === 'metadata' && isMap(value)) {
        return fields(value, counterpart ?? null, ['name', 'namespace']);
      }
      return rest === undefined || naming.includes(key) ? compared(value, counterpart) : rest;
    });
  return fields(manifest, outline, ['apiVersion', 'kind']);
}

function compared(value: Value, outlined: Value | undefined): Value {
  if (outlined === undefined) return conceal(withUnknowns(value));
  if (!isList(value) && !isMap(value)) {
    return sameValue(value, outlined) ? withUnknowns(value) : conceal(withUnknowns(value));
  }
  const keys = Object.keys(value);
  const isAlike = isList(value)
    ? isList(outlined) && outlined.length === value.length
    : isMap(outlined) && keys.every((key) => member(outlined, key) !== undefined);
  if (!isAlike) return conceal(withUnknowns(value));
  const children = mapChildren(value, (child, step) => compared(child, valueAt(outlined, [step])));
  if (!hasUnknownKey(value)) return children;
  return isMarked(children) ? conceal(unknown) : unknown;
}

function hasUnknownKey(value: Value): boolean {
  return isMap(value) && marksIn(Object.keys(value)) !== '';
}

/** Puts an unknown in the place of each text, and of each map, that holds a mark. */
export function withUnknowns(value: Value): Value {
  const isMark = typeof value === 'string' ? marksIn(value) !== '' : hasUnknownKey(value);
  return isMark ? unknown : mapChildren(value, withUnknowns);
}
