import { formatPath, startsWithPath, type Path } from '../model/path.js';
import { isNull } from '../model/secret.js';
import { childrenOf, isList, isMap, type Value, type ValueMap } from '../model/value.js';
import { changedLines, differences, type Difference } from './difference.js';
import { printable, type Paint } from './style.js';
import { isPending, keyText, prefixed, valueLines } from './value-text.js';

/** The attributes that a new resource has. Those that apply will tell share one line. */
export function creationLines(value: ValueMap, paint: Paint): string[] {
  const isEmpty = (item: Value): boolean =>
    isNull(item) || ((isList(item) || isMap(item)) && childrenOf(item).length === 0);
  const members = Object.entries(value).filter(([, item]) => !isEmpty(item));
  const pending = members.filter(([, item]) => isPending(item)).map(([key]) => keyText(key));
  return [
    ...members
      .filter(([, item]) => !isPending(item))
      .flatMap(([key, item]) => prefixed(`${keyText(key)}: `, valueLines(item))),
    ...pendingLines(pending, paint),
  ];
}

/**
 * What differs. In a replacement nearly everything that the provider computes becomes unknown, so
 * with `foldsUnknowns` those share one line, unless they force the replacement.
 */
export function differenceLines(
  before: Value,
  after: Value,
  paint: Paint,
  {
    forcing = [],
    foldsUnknowns = false,
  }: { forcing?: readonly Path[]; foldsUnknowns?: boolean } = {},
): string[] {
  const forces = ({ path }: Difference): boolean =>
    forcing.some((other) => startsWithPath(path, other) || startsWithPath(other, path));
  const isFolded = (found: Difference): boolean =>
    foldsUnknowns && isPending(found.after) && !forces(found);
  const all = differences(before, after);
  const shown = all
    .filter((found) => !isFolded(found))
    .flatMap((found) => {
      const [first = '', ...rest] = linesOf(found, paint);
      const note = forces(found) ? paint('magenta', '  # forces replacement') : '';
      return [first + note, ...rest.map((line) => `  ${line}`)];
    });
  const pending = all.filter(isFolded).map(({ path }) => printable(formatPath(path)));
  return [...shown, ...pendingLines(pending, paint)];
}

function linesOf({ path, before, after }: Difference, paint: Paint): string[] {
  const name = printable(formatPath(path));
  const [plus, minus, tilde] = [paint('green', '+'), paint('red', '-'), paint('yellow', '~')];
  if (before === null) return prefixed(`${plus} ${name}: `, valueLines(after));
  if (after === null) return prefixed(`${minus} ${name}: `, valueLines(before));
  const [old, current] = [valueLines(before), valueLines(after)];
  if (typeof before === 'string' && typeof after === 'string' && old.length + current.length > 2) {
    const { removed, added } = changedLines(before, after);
    return [
      `${tilde} ${name}:`,
      ...removed.map((line) => `  ${minus} ${printable(line)}`),
      ...added.map((line) => `  ${plus} ${printable(line)}`),
    ];
  }
  const joined = [...old.slice(0, -1), ...prefixed(`${old.at(-1)} -> `, current)];
  return prefixed(`${tilde} ${name}: `, joined);
}

function pendingLines(names: readonly string[], paint: Paint): string[] {
  if (names.length === 0) return [];
  const lines = ['known after apply:'];
  for (const [index, name] of names.entries()) {
    const word = index < names.length - 1 ? `${name},` : name;
    const last = lines.pop() ?? '';
    lines.push(...(last.length + word.length < 90 ? [`${last} ${word}`] : [last, `  ${word}`]));
  }
  return lines.map((line) => paint('dim', line));
}
