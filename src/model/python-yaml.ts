import { pythonText } from './python-text.js';
import { isList, isMap, meaningOf, type Value } from './value.js';
import { isOneLine, scalarText } from './yaml/scalar-text.js';

/** A key that is longer, counted with its tag `!!str`, is written after a `?`. */
const longestKey = 122;

const specialFloats = new Map([
  ['nan', '.nan'],
  ['inf', '.inf'],
  ['-inf', '-.inf'],
]);

/**
 * PyYAML's `dump` of a known, revealed list or map, in block style and with its keys in their order.
 * A machine is replaced when its user data changes, so this text must stay as it is for good.
 */
export function pythonYaml(value: Value): string {
  return `${blockOf(value, 0) ?? leafOf(value, 0, 2)}\n`;
}

/** A list or map that has members, starting at the column `indent`. */
function blockOf(value: Value, indent: number): string | undefined {
  const entries = isList(value)
    ? value.map((item) => after('-', item, indent))
    : Object.entries(isMap(value) ? value : {}).map(([key, item]) => entryOf(key, item, indent));
  return entries.length === 0 ? undefined : entries.join(lineAt(indent));
}

function after(indicator: string, value: Value, indent: number): string {
  const inner = indent + 2;
  return `${indicator} ${blockOf(value, inner) ?? leafOf(value, inner, inner)}`;
}

function entryOf(key: string, value: Value, indent: number): string {
  if (key === '' || Array.from(key).length > longestKey || !isOneLine(key)) {
    return after('?', key, indent) + lineAt(indent) + after(':', value, indent);
  }
  const head = `${scalarText(key)}:`;
  const inner = isList(value) ? indent : indent + 2;
  const block = blockOf(value, inner);
  if (block !== undefined) return head + lineAt(inner) + block;
  return `${head} ${leafOf(value, indent + head.length + 1, indent + 2)}`;
}

function leafOf(value: Value, column: number, indent: number): string {
  if (typeof value === 'string') return scalarText(value, { column, indent });
  if (isList(value)) return '[]';
  if (isMap(value)) return '{}';
  const meaning = meaningOf(value);
  if (meaning === null || typeof meaning === 'boolean') return String(meaning);
  const text = pythonText(value);
  // YAML 1.1 takes an exponent only after a point.
  return specialFloats.get(text) ?? text.replace(/^(-?\d+)e/, '$1.0e');
}

function lineAt(indent: number): string {
  return `\n${' '.repeat(indent)}`;
}
