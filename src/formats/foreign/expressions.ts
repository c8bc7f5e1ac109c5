import { sameValue } from '../../model/equality.js';
import { valueAt, type Path } from '../../model/path.js';
import { isKnown } from '../../model/secret.js';
import {
  childrenOf,
  isList,
  isMap,
  mapChildren,
  member,
  unknown,
  type Value,
} from '../../model/value.js';
import { at, textsAt } from './editing.js';

/**
 * In `configuration` an attribute is `{constant_value}`, `{references}`, or `{}` if it only calls
 * functions. A block is a map of those, and a repeated block is a list of blocks.
 */

function isConstant(expression: Value): boolean {
  return isMap(expression) && Object.hasOwn(expression, 'constant_value');
}

function isAttribute(expression: Value): boolean {
  return isConstant(expression) || textsAt(expression, 'references').length > 0;
}

/** The attributes or blocks from which the part of `value` at the path may have come. */
export function expressionsAt(expression: Value, value: Value, path: Path): Value[] {
  const [step, ...rest] = path;
  if (step === undefined) return [expression];
  if (isConstant(expression)) {
    // What the provider adds to a constant was not written.
    const isIndexed = path.some((it) => typeof it === 'number');
    const isWritten = isIndexed || valueAt(at(expression, 'constant_value'), path) !== undefined;
    return isWritten ? [expression] : [];
  }
  if (isAttribute(expression)) return [expression];
  const part = valueAt(value, [step]) ?? null;
  const next = isList(expression) ? blocksFor(expression, part) : [at(expression, `${step}`)];
  return next.filter((it) => it !== null).flatMap((it) => expressionsAt(it, part, rest));
}

/** A set's items are not in the order of their blocks, so a block is known by its constants. */
function blocksFor(blocks: readonly Value[], item: Value): Value[] {
  const agrees = (block: Value): boolean =>
    isMap(block) &&
    Object.entries(block).every(([name, expression]) => {
      const [written, found] = [at(expression, 'constant_value'), valueAt(item, [name]) ?? null];
      const isComparable = written !== null && isKnown(found) && typeof written === typeof found;
      return !isComparable || isList(written) || sameValue(written, found);
    });
  return blocks.filter(agrees);
}

export function isAllConstant(expression: Value): boolean {
  if (isAttribute(expression)) return isConstant(expression);
  const parts = childrenOf(expression);
  return parts.length > 0 && parts.every(isAllConstant);
}

/** Terraform lists each reference at all its lengths. This gives only the longest. */
export function referencesIn(expression: Value): string[] {
  if (!isAttribute(expression)) return childrenOf(expression).flatMap(referencesIn);
  const all = textsAt(expression, 'references');
  const starts = new Set(
    all.flatMap((text) => Array.from(text.matchAll(/[.[]/g), ({ index }) => text.slice(0, index))),
  );
  return all.filter((reference) => !starts.has(reference));
}

/** The value as far as it is written out. The rest is unknown. */
export function writtenValue(expression: Value): Value {
  if (isMap(expression) && isConstant(expression)) {
    return member(expression, 'constant_value') ?? null;
  }
  const isComputed = isAttribute(expression) || childrenOf(expression).length === 0;
  return isComputed ? unknown : mapChildren(expression, writtenValue);
}
