import { sameValue } from '../../../model/equality.js';
import {
  isList,
  isMap,
  mapMembers,
  member,
  unknown,
  Unknown,
  type Value,
} from '../../../model/value.js';
import type { ChartObject } from './documents.js';

/** What two renderings agree on. Objects pair up by their place, since a name too may be random. */
export function withoutChance(
  first: readonly ChartObject[],
  second: readonly ChartObject[],
): ChartObject[] | undefined {
  if (first.length !== second.length) return undefined;
  return first.map((object, index) => {
    const other = second[index]?.manifest ?? {};
    const manifest = mapMembers(object.manifest, (it, key) => agreed(it, member(other, key)));
    return { ...object, manifest };
  });
}

function agreed(a: Value, b: Value | undefined): Value {
  if (isList(a) && isList(b)) {
    return a.length === b.length ? a.map((it, index) => agreed(it, b[index])) : new Unknown('list');
  }
  if (isMap(a) && isMap(b)) {
    const hasSameKeys = sameValue(Object.keys(a).toSorted(), Object.keys(b).toSorted());
    return hasSameKeys
      ? mapMembers(a, (it, key) => agreed(it, member(b, key)))
      : new Unknown('map');
  }
  return b !== undefined && sameValue(a, b) ? a : unknown;
}
