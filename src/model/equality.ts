import type { Path } from './path.js';
import { pythonText } from './python-text.js';
import { reveal } from './secret.js';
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
  return a === b || canonicalText(a) === canonicalText(b);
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
