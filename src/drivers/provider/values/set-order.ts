/** The order in which Terraform's type system, cty, lists the items of a set. */
import { canonicalText, compareText } from '../../../model/equality.js';
import { decimalText } from '../../../model/number.js';
import { isKnown } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import { ExactNumber, isList, isMap, Unknown, type Value } from '../../../model/value.js';
import { childType, inferType, kindOf } from './type.js';

/**
 * Sorts items by their plain values and drops repeats. Known values come first, then unknowns, then
 * null. Items with an unknown in them may yet turn out to differ, so all of those stay.
 */
export function orderSet<T>(
  type: ValueType,
  items: readonly T[],
  plainOf: (item: T) => Value,
): T[] {
  if (items.length < 2) return [...items];
  const seen = new Set<string>();
  const entries = items.flatMap((item) => {
    const value = plainOf(item);
    const text = canonicalText(value);
    if (seen.has(text) && isKnown(value)) return [];
    seen.add(text);
    const key = Buffer.from(typeof value === 'string' ? value : hashText(type, value));
    return [{ item, value, text, key }];
  });
  entries.sort(
    (a, b) =>
      rank(a.value) - rank(b.value) ||
      (isNumber(a.value) && isNumber(b.value)
        ? compareNumbers(a.value, b.value)
        : Buffer.compare(a.key, b.key)) ||
      compareText(a.text, b.text),
  );
  return entries.map(({ item }) => item);
}

function rank(value: Value): number {
  if (value === null) return 2;
  return value instanceof Unknown ? 1 : 0;
}

function isNumber(value: Value): value is number | ExactNumber {
  return typeof value === 'number' || value instanceof ExactNumber;
}

function doubleOf(value: number | ExactNumber): number {
  return typeof value === 'number' ? value : Number(value.text);
}

function compareNumbers(a: number | ExactNumber, b: number | ExactNumber): number {
  const [x, y] = [doubleOf(a), doubleOf(b)];
  if (x !== y) return x < y ? -1 : 1;
  // Numbers that round to one double share a sign, so their digits decide.
  const [first, second] = [decimalText(a), decimalText(b)];
  const wholeLength = (text: string): number => text.split('.', 1).join('').length;
  const bySize = wholeLength(first) - wholeLength(second) || compareText(first, second);
  return first.startsWith('-') ? -bySize : bySize;
}

/** The text from which cty hashes a value. Compound items are in the order of its bytes. */
function hashText(declared: ValueType | undefined, value: Value): string {
  if (value === null) return '~';
  if (typeof value === 'boolean') return value ? 'T' : 'F';
  if (typeof value === 'string') return goQuote(value);
  if (isNumber(value)) return tenDigits(doubleOf(value));
  const type = declared === undefined || declared === 'dynamic' ? inferType(value) : declared;
  const inner = (child: Value, step: string | number): string =>
    `${hashText(childType(type, step), child)};`;
  if (isList(value)) {
    const items = value.map(inner).join('');
    return kindOf(type) === 'tuple' ? `<${items}>` : `[${items}]`;
  }
  if (!isMap(value)) return '?';
  const members = Object.entries(value).sort(([a], [b]) => compareCodePoints(a, b));
  return kindOf(type) === 'map'
    ? `{${members.map(([key, child]) => `${goQuote(key)}:${inner(child, key)}`).join('')}}`
    : `<${members.map(([key, child]) => inner(child, key)).join('')}>`;
}

const surrogate = /[\ud800-\udfff]/;

function compareCodePoints(a: string, b: string): number {
  return surrogate.test(a) || surrogate.test(b)
    ? Buffer.compare(Buffer.from(a), Buffer.from(b))
    : compareText(a, b);
}

/** Go's `%.10g`. */
function tenDigits(value: number): string {
  const [digits = '', power = '0'] = value.toExponential(9).split('e');
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 10) return String(Number(`${digits}e${power}`));
  const magnitude = String(Math.abs(exponent)).padStart(2, '0');
  return `${Number(digits)}e${exponent < 0 ? '-' : '+'}${magnitude}`;
}

const needsEscape = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;

/** Go's `%q`. */
function goQuote(text: string): string {
  const escaped = text.replace(needsEscape, (character) => {
    if (character === '"' || character === '\\') return `\\${character}`;
    const code = character.codePointAt(0) ?? 0;
    if (code >= 7 && code <= 13) return `\\${'abtnvfr'.charAt(code - 7)}`;
    const hex = code.toString(16);
    if (code < 0x80) return `\\x${hex.padStart(2, '0')}`;
    return code <= 0xffff ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
  });
  return `"${escaped}"`;
}
