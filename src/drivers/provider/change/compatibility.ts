import { canonicalText, sameValue } from '../../../model/equality.js';
import { groupBy } from '../../../model/grouping.js';
import { valueAt, type Path } from '../../../model/path.js';
import { isKnown, reveal } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import { isList, isMap, member, Unknown, type Value, type ValueMap } from '../../../model/value.js';
import { withEmptyBlocks, type Schema } from '../schema.js';
import { upToSecret } from '../values/sensitivity.js';
import { childType, kindOf } from '../values/type.js';

/** The paths at which `actual` is not what was known of `promised`. None leads into a secret. */
export function departures(schema: Schema, promised: ValueMap, actual: ValueMap): Path[] {
  const plain = (value: ValueMap): Value => withEmptyBlocks(schema.fields, reveal(value).value);
  const paths = compare(schema.type, plain(promised), plain(actual), []);
  return distinctPaths(paths.map((path) => upToSecret(actual, upToSecret(promised, path))));
}

export function distinctPaths(paths: readonly Path[]): Path[] {
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}

function compare(
  type: ValueType,
  promised: Value | undefined,
  actual: Value | undefined,
  path: Path,
): Path[] {
  if (promised === undefined || actual === undefined) return [path];
  if (promised === actual || promised instanceof Unknown) return [];
  const inner = (step: string | number, one?: Value, other?: Value): Path[] =>
    compare(childType(type, step) ?? 'dynamic', one, other, [...path, step]);

  if (isList(promised) && isList(actual)) {
    if (kindOf(type) === 'set') {
      return setsAgree(childType(type, 0) ?? 'dynamic', promised, actual) ? [] : [path];
    }
    if (promised.length !== actual.length) return [path];
    return promised.flatMap((item, index) => inner(index, item, actual[index]));
  }
  if (isMap(promised) && isMap(actual)) {
    const keys = new Set([...Object.keys(promised), ...Object.keys(actual)]);
    return [...keys].flatMap((key) => inner(key, member(promised, key), member(actual, key)));
  }
  return sameValue(promised, actual) ? [] : [path];
}

/** Every item needs a counterpart. Unknown items may turn out equal, so a set can shrink. */
function setsAgree(type: ValueType, promised: readonly Value[], actual: readonly Value[]): boolean {
  if (actual.length > promised.length) return false;
  const fits = (one: Value, other: Value): boolean => compare(type, one, other, []).length === 0;
  const unclaimed = new Set(actual);

  // A counterpart has the same value wherever the promise is known, so it can be looked up by that.
  for (const alike of groupBy(promised, (item) => JSON.stringify(knownPaths(item))).values()) {
    const paths = knownPaths(alike[0] ?? null);
    const keyOf = (item: Value): string =>
      canonicalText(paths.map((path) => valueAt(item, path) ?? null));
    const found = groupBy(actual, keyOf);
    for (const [key, items] of groupBy(alike, keyOf)) {
      const candidates = found.get(key) ?? [];
      if (!items.every((item) => candidates.some((other) => fits(item, other)))) return false;
      for (const other of candidates) {
        if (items.some((item) => fits(item, other))) unclaimed.delete(other);
      }
    }
  }
  return unclaimed.size === 0;
}

/** The whole item if it is known, or else those of its members that are. */
function knownPaths(item: Value): Path[] {
  if (isKnown(item)) return [[]];
  const members = Object.entries(isMap(item) ? item : {});
  return members.filter(([, value]) => isKnown(value)).map(([name]) => [name]);
}
