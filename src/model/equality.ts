import {
  Call,
  isExpressionList,
  isExpressionMap,
  Reference,
  type Expression,
} from './expression.js';
import type { Path } from './path.js';
import { pythonText } from './python-text.js';
import { holdsSecret, reveal } from './secret.js';
import { ExactNumber, isList, isMap, Literal, member, Unknown, type Value } from './value.js';

/**
 * Text that two values share exactly when they mean the same. It holds secrets in the clear, so it
 * serves as a key in memory and is never stored or shown.
 */
export function canonicalText(value: Value): string {
  return canonical(reveal(value).value);
}

function canonical(value: Value): string {
  if (value instanceof Unknown) return '?';
  if (value instanceof ExactNumber) return value.text;
  if (value instanceof Literal) {
    return value.kind === 'float' ? pythonText(value) : canonical(value.meaning);
  }
  if (isList(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isMap(value)) return JSON.stringify(value);
  const members = Object.entries(value).toSorted(([a], [b]) => compareText(a, b));
  return `{${members.map(([key, child]) => `${JSON.stringify(key)}:${canonical(child)}`).join(',')}}`;
}

/** Whether two values mean the same, whichever parts are secret. Two unknowns count as the same. */
export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === 'string' && typeof b === 'string') return false;
  if (isList(a) && isList(b)) {
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index] ?? null));
  }
  if (!isMap(a) || !isMap(b)) return canonicalText(a) === canonicalText(b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameValue(a[key] ?? null, b[key] ?? null))
  );
}

/** Whether two expressions would be stored alike: the same terms, values and secrets. */
export function sameExpression(
  a: Expression,
  b: Expression | undefined,
  options?: { readonly inOrder: boolean },
): boolean {
  if (a === b) return true;
  if (b === undefined) return false;
  if (a instanceof Call || b instanceof Call) {
    const areCalls = a instanceof Call && b instanceof Call;
    return areCalls && a.name === b.name && sameExpression(a.args, b.args, options);
  }
  if (a instanceof Reference || b instanceof Reference) {
    if (!(a instanceof Reference && b instanceof Reference)) return false;
    return a.address === b.address && a.reading === b.reading && sameValue(a.path, b.path);
  }
  if (isExpressionList(a) || isExpressionList(b)) {
    if (!isExpressionList(a) || !isExpressionList(b) || a.length !== b.length) return false;
    return a.every((item, index) => sameExpression(item, b[index], options));
  }
  if (isExpressionMap(a) || isExpressionMap(b)) {
    if (!isExpressionMap(a) || !isExpressionMap(b)) return false;
    const members = Object.entries<Expression>(a);
    const keys = Object.keys(b);
    if (members.length !== keys.length) return false;
    if (options?.inOrder && members.some(([key], index) => key !== keys[index])) return false;
    return members.every(([key, item]) =>
      sameExpression(item, member<Expression>(b, key), options),
    );
  }
  return holdsSecret(a) === holdsSecret(b) && sameValue(a, b);
}

/** The paths at which `actual` differs from what was known of `promised`. */
export function brokenPromises(promised: Value, actual: Value): Path[] {
  const compare = (expected: Value | undefined, found: Value | undefined, path: Path): Path[] => {
    if (expected instanceof Unknown) return [];
    if (expected === undefined || found === undefined) return [path];
    if (isList(expected) && isList(found) && expected.length === found.length) {
      return expected.flatMap((item, index) => compare(item, found[index], [...path, index]));
    }
    if (isMap(expected) && isMap(found)) {
      return [...new Set([...Object.keys(expected), ...Object.keys(found)])].flatMap((key) =>
        compare(member(expected, key), member(found, key), [...path, key]),
      );
    }
    return sameValue(expected, found) ? [] : [path];
  };
  return compare(reveal(promised).value, reveal(actual).value, []);
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
