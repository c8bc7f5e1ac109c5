import { formatJson } from '../model/json.js';
import { formatPath } from '../model/path.js';
import { isNull, reveal } from '../model/secret.js';
import { isList, isMap, redactedText, Secret, Unknown, type Value } from '../model/value.js';
import { printable } from './style.js';

const unknownText = '(known after apply)';

const widestInline = 72;

/** A value as lines: one if it is short, and otherwise a member or item on each. */
export function valueLines(value: Value): string[] {
  if (value instanceof Secret)
    return [isNull(value) ? 'null' : isPending(value) ? unknownText : redactedText];
  if (value instanceof Unknown) return [unknownText];
  if (typeof value === 'string' && value.trimEnd().includes('\n')) {
    return [
      '|',
      ...value
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => `  ${printable(line)}`),
    ];
  }
  if (isList(value)) return enclose('[', value.map(valueLines), ']');
  if (!isMap(value)) return [printable(formatJson(value))];
  const members = Object.entries(value)
    .filter(([, item]) => !isNull(item))
    .map(([key, item]) => prefixed(`${keyText(key)}: `, valueLines(item)));
  return enclose('{', members, '}');
}

export function isPending(value: Value): boolean {
  return reveal(value).value instanceof Unknown;
}

export function keyText(key: string): string {
  return printable(formatPath([key]).replace(/^\[(.*)\]$/s, '$1'));
}

export function prefixed(prefix: string, [first = '', ...rest]: readonly string[]): string[] {
  return [prefix + first, ...rest];
}

function enclose(open: string, items: readonly string[][], close: string): string[] {
  const inline = open + items.map(([first]) => first).join(', ') + close;
  if (items.every(({ length }) => length === 1) && inline.length <= widestInline) return [inline];
  return [open, ...items.flat().map((line) => `  ${line}`), close];
}
