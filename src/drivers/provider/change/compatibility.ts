import { canonicalText, sameValue } from '../../../model/equality.js';
import type { Path } from '../../../model/path.js';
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
  const fixed = new Set(promised.filter(isKnown).map(canonicalText));
  const open = promised.filter((item) => !isKnown(item));
  const found = new Map(actual.map((item) => [canonicalText(item), item]));
  const fits = (one: Value, other: Value): boolean => compare(type, one, other, []).length === 0;
  return (
    [...fixed].every((text) => found.has(text)) &&
    open.every((item) => found.has(canonicalText(item)) || actual.some((it) => fits(item, it))) &&
    [...found].every(([text, item]) => fixed.has(text) || open.some((it) => fits(it, item)))
  );
}
