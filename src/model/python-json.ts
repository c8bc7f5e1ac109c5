import { pythonText } from './python-text.js';
import { isList, isMap, meaningOf, type Value } from './value.js';

const specialFloats = new Map([
  ['nan', 'NaN'],
  ['inf', 'Infinity'],
  ['-inf', '-Infinity'],
]);

/** Python's `json.dumps` of a known, revealed value: spaced, and in ASCII. */
export function pythonJson(value: Value): string {
  if (typeof value === 'string') return quote(value);
  if (isList(value)) return `[${value.map(pythonJson).join(', ')}]`;
  if (isMap(value)) {
    const members = Object.entries(value).map(
      ([key, item]) => `${quote(key)}: ${pythonJson(item)}`,
    );
    return `{${members.join(', ')}}`;
  }
  const meaning = meaningOf(value);
  if (meaning === null || typeof meaning === 'boolean') return String(meaning);
  const text = pythonText(value);
  return specialFloats.get(text) ?? text;
}

function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
