import { entriesOf, itemsOf, textOf } from '../../../model/calls/fields.js';
import { formatPath, valueAt, type Path } from '../../../model/path.js';
import { isTruthy } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import { isList, isMap, mapOf, meaningOf, member, type Value } from '../../../model/value.js';
import { Fault } from '../calls/attempt.js';

/** A value, and where among the results it belongs. */
export type Saving = readonly [destination: Path, value: Value];

/** What the rules are applied to. */
export interface Source {
  /** Follows "in" in a message. */
  readonly name: string;
  readonly find: (path: Path) => Value | undefined;
}

/**
 * - `v1` mirrors the source, with a destination at each leaf: `{ user: { id: [saved, id] } }`.
 * - `v2` lists pairs of paths: `[[[user, id], [saved, id]]]`. A list in a path means each item.
 * - `v3` maps names to paths, and gives null for what is missing: `{ id: [user, id] }`.
 */
export function translate(source: Source, rules: Value = null, format = 'auto'): Saving[] {
  if (format === 'v3') {
    return entriesOf(rules).map(([name, path]) => [[name], lookUp(source.find, path)]);
  }
  const [first] = itemsOf(rules);
  const isPairs = isList(first) && first.length === 2 && first.every(isList);
  if (format !== 'v2' && !isPairs) return mirrored(source, [], rules);
  return itemsOf(rules).flatMap((pair) => {
    const [from, to] = itemsOf(pair);
    if (isList(from) && isList(to) && to.length > 0) return paired(source, [], from, to);
    throw new Fault('has a v2 translation that is no list of pairs of paths');
  });
}

/** Null where the path leads nowhere. Into a list, an index may be given as text. */
export function lookUp(find: Source['find'], steps: Value): Value {
  const path: Path[number][] = [];
  for (const step of pathOf(itemsOf(steps))) {
    const isIndex = /^-?\d+$/.test(String(step)) && isList(reveal(find(path) ?? null).value);
    path.push(isIndex ? Number(step) : step);
  }
  return find(path) ?? null;
}

export function sourceOf(name: string, value: Value): Source {
  return { name, find: (path) => valueAt(value, path) };
}

export function pathOf(steps: readonly Value[]): Path {
  return steps.map(meaningOf).map((step) => (typeof step === 'number' ? step : textOf(step)));
}

function mirrored(source: Source, path: Path, rules: Value): Saving[] {
  if (isMap(rules)) {
    return Object.entries(rules).flatMap(([key, it]) => mirrored(source, [...path, key], it));
  }
  if (!isList(rules) || rules.length === 0) return [];
  const found = required(source, path);
  if (!rules.some((it) => isList(it) || isMap(it))) return [[pathOf(rules), found]];
  if (!isTruthy(found)) return [];
  return rules.flatMap((it, index) => mirrored(source, [...path, index], it));
}

function paired(
  source: Source,
  path: Path,
  from: readonly Value[],
  to: readonly Value[],
): Saving[] {
  const split = from.findIndex(isList);
  if (split < 0) return [[pathOf(to.flat()), required(source, [...path, ...pathOf(from)])]];
  const listPath = [...path, ...pathOf(from.slice(0, split))];
  const items = reveal(required(source, listPath)).value;
  if (!isList(items)) throw new Fault(`found no list at ${formatPath(listPath)} in ${source.name}`);
  const rest = [...itemsOf(from[split]), ...from.slice(split + 1)];
  const last = to.at(-1);
  const [holder, inner] = isList(last) ? [to.slice(0, -1), last] : [to, []];
  const values = items.map((_, index) =>
    paired(source, [...listPath, index], rest, ['item', ...inner]).reduce<Value>(saved, {}),
  );
  return [[pathOf(holder), values.map((it) => valueAt(it, ['item']) ?? null)]];
}

function required(source: Source, path: Path): Value {
  const found = source.find(path);
  if (found !== undefined) return found;
  throw new Fault(`found no ${formatPath(path)} in ${source.name}`);
}

/** The results with one more value. A destination makes the maps on its way. */
export function saved(results: Value, [[step, ...rest], value]: Saving): Value {
  if (step !== undefined) {
    const map = isMap(results) ? results : {};
    const key = String(step);
    return { ...map, ...mapOf([[key, saved(member(map, key) ?? null, [rest, value])]]) };
  }
  return value;
}
