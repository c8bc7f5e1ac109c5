import { numberOf } from './number.js';
import {
  ExactNumber,
  isList,
  isMap,
  Literal,
  mapChildren,
  member,
  Secret,
  someChild,
  Unknown,
  type Value,
} from './value.js';

const mayHoldLongNumber = /(?:^|[\s:,[])-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{2})/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g;

/** `JSON.parse` that keeps every digit of a number. Throws `SyntaxError` as that does. */
export function parseJson(text: string): Value {
  const rounded = JSON.parse(text) as Value;
  if (!mayHoldLongNumber.test(text)) return rounded;

  // Node 20 does not show a reviver the source text, so exact numbers cross as marked objects.
  const mark = `exact-${Math.random()}`;
  const exact: ExactNumber[] = [];
  const marked = text.replace(stringOrNumber, (token) => {
    const number = token.startsWith('"') ? undefined : numberOf(token);
    return number instanceof ExactNumber ? `{"${mark}":${exact.push(number) - 1}}` : token;
  });
  const restore = (value: Value): Value => {
    const index = isMap(value) ? member(value, mark) : undefined;
    return typeof index === 'number' ? (exact[index] ?? null) : mapChildren(value, restore);
  };
  return exact.length === 0 ? rounded : restore(JSON.parse(marked) as Value);
}

/** Undefined for anything but the text of JSON. */
export function jsonIn(text: Value): Value | undefined {
  try {
    return typeof text === 'string' ? parseJson(text) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * `JSON.stringify` that writes exact numbers whole. A literal gives its meaning, an unknown gives
 * null and a secret is redacted.
 */
export function formatJson(value: Value, indent = 0): string {
  if (isPlain(value)) return JSON.stringify(value, null, indent);
  return write(value, ' '.repeat(indent), indent > 0 ? '\n' : '');
}

function isPlain(value: Value): boolean {
  if (typeof value !== 'object' || value === null || value instanceof Secret) return true;
  return (isList(value) || isMap(value)) && !someChild(value, (child) => !isPlain(child));
}

function write(value: Value, indent: string, margin: string): string {
  if (value instanceof ExactNumber) return value.text;
  if (value instanceof Literal) return write(value.meaning, indent, margin);
  if (value instanceof Unknown) return 'null';
  const inner = margin + indent;
  const enclose = (open: string, items: string[], close: string): string =>
    items.length === 0 ? open + close : open + inner + items.join(`,${inner}`) + margin + close;
  if (isList(value)) {
    const items = value.map((item) => write(item, indent, inner));
    return enclose('[', items, ']');
  }
  if (!isMap(value)) return JSON.stringify(value);
  const colon = indent === '' ? ':' : ': ';
  const members = Object.entries(value).map(
    ([key, item]) => JSON.stringify(key) + colon + write(item, indent, inner),
  );
  return enclose('{', members, '}');
}
