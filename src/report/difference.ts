import { canonicalText, compareText, sameValue } from '../model/equality.js';
import type { Path } from '../model/path.js';
import { conceal, isKnown, isNull } from '../model/secret.js';
import { isList, isMap, member, Secret, type Value } from '../model/value.js';

/** One place at which two values differ. A side that is unset there is null. */
export interface Difference {
  readonly path: Path;
  readonly before: Value;
  readonly after: Value;
}

/** The smallest parts that differ. Where either side is secret, so is the other. */
export function differences(before: Value, after: Value, path: Path = []): Difference[] {
  if (before instanceof Secret || after instanceof Secret) {
    if (isNull(before) && isNull(after)) return [];
    if (isKnown(after) && sameValue(before, after)) return [];
    const hide = (value: Value): Value => (isNull(value) ? null : conceal(value));
    return [{ path, before: hide(before), after: hide(after) }];
  }
  if (isMap(before) && isMap(after)) {
    return Object.keys({ ...before, ...after })
      .toSorted(compareText)
      .flatMap((key) =>
        differences(member(before, key) ?? null, member(after, key) ?? null, [...path, key]),
      );
  }
  if (isList(before) && isList(after)) return listDifferences(before, after, path);
  return isKnown(after) && sameValue(before, after) ? [] : [{ path, before, after }];
}

/** Items on both sides are left out, so that one new item does not show all later ones as changed. */
function listDifferences(
  before: readonly Value[],
  after: readonly Value[],
  path: Path,
): Difference[] {
  const [removed, added] = [unmatched(before, after), unmatched(after, before)];
  const staysInPlace =
    before.length === after.length && removed.every(([index], at) => added[at]?.[0] === index);
  if (staysInPlace) {
    return before.flatMap((item, index) =>
      differences(item, after[index] ?? null, [...path, index]),
    );
  }
  return [
    ...removed.map(([index, item]) => ({ path: [...path, index], before: item, after: null })),
    ...added.map(([index, item]) => ({ path: [...path, index], before: null, after: item })),
  ];
}

function unmatched(items: readonly Value[], others: readonly Value[]): [number, Value][] {
  const available = new Map<string, number>();
  for (const text of others.map(canonicalText)) available.set(text, (available.get(text) ?? 0) + 1);
  return [...items.entries()].filter(([, item]) => {
    const text = canonicalText(item);
    const left = available.get(text) ?? 0;
    available.set(text, left - 1);
    return left <= 0;
  });
}

/** The lines between the start and the end that two texts share. */
export function changedLines(
  before: string,
  after: string,
): { removed: string[]; added: string[] } {
  const [old, current] = [before.split('\n'), after.split('\n')];
  const shortest = Math.min(old.length, current.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === current[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === current.at(-1 - end)) end++;
  return {
    removed: old.slice(start, old.length - end),
    added: current.slice(start, current.length - end),
  };
}
