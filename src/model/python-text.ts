import {
  childrenOf,
  ExactNumber,
  isList,
  isMap,
  Literal,
  meaningOf,
  redactedText,
  type Value,
} from './value.js';

/**
 * Python's `str()` of a known, revealed value. Cloudify is written in Python, so this is what
 * `concat` joins and what a script finds in its environment.
 */
export function pythonText(value: Value): string {
  return typeof value === 'string' ? value : represent(value);
}

function represent(value: Value): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : floatText(value);
  if (value instanceof ExactNumber) return value.text;
  if (value instanceof Literal) {
    const { kind, meaning } = value;
    if (kind !== 'float') return represent(meaning);
    return floatText(Number(meaning instanceof ExactNumber ? meaning.text : meaning));
  }
  if (isList(value)) return `[${value.map(represent).join(', ')}]`;
  if (!isMap(value)) return redactedText;
  const members = Object.entries(value).map(([key, item]) => `${quote(key)}: ${represent(item)}`);
  return `{${members.join(', ')}}`;
}

/** Python writes an exponent, of two digits or more, below 1e-4 and from 1e16. */
function floatText(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) {
    return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  }
  if (Object.is(value, -0)) return '-0.0';
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

const escapes = new Map([
  ['\\', '\\\\'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/[\\']|(?! )[\p{C}\p{Z}]/gu, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : character;
    const code = character.codePointAt(0) ?? 0;
    const [prefix, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return escapes.get(character) ?? `\\${prefix}${code.toString(16).padStart(width, '0')}`;
  });
  return mark + escaped + mark;
}

/** Whether Python counts a value, with no secret around it, as true. */
export function isTruthy(value: Value): boolean {
  return isList(value) || isMap(value) ? childrenOf(value).length > 0 : Boolean(meaningOf(value));
}
