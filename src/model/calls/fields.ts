import { error, type Diagnostic } from '../diagnostic.js';
import type { Path } from '../path.js';
import { pythonText } from '../python-text.js';
import { isKnown, reveal } from '../secret.js';
import { suggest } from '../suggestion.js';
import { isList, isMap, Literal, meaningOf, member, type Value, type ValueMap } from '../value.js';

/** What one option may be. Null is always allowed, and means the default. */
export interface Field {
  /** Follows "must be". */
  readonly expected: string;
  accepts(value: Value): boolean;
}

export type Fields = { readonly [name: string]: Field };

export const anything: Field = { expected: 'a value', accepts: () => true };
export const text: Field = { expected: 'text', accepts: (it) => !isList(it) && !isMap(it) };
export const map: Field = { expected: 'a map', accepts: isMap };
export const flag: Field = { expected: 'true or false', accepts: (it) => flagOf(it) !== undefined };
export const seconds: Field = {
  expected: 'a number of seconds',
  accepts: (it) => amountOf(it) >= 0,
};
export const count: Field = {
  expected: 'a whole number above 0',
  accepts: (it) => Number.isInteger(amountOf(it)) && amountOf(it) > 0,
};
export const port: Field = {
  expected: 'a port number',
  accepts: (it) => count.accepts(it) && amountOf(it) < 65536,
};

export function listOf(item: Field, expected: string): Field {
  return { expected, accepts: (it) => isList(it) && it.every((each) => item.accepts(each)) };
}

export function oneOf(...words: string[]): Field {
  return {
    expected: `one of ${words.join(', ')}`,
    accepts: (it) => words.includes(textOf(it).toLowerCase()),
  };
}

/** Checks what is known of some options. No message quotes a value. `owner` follows "of". */
export function problemsIn(
  options: ValueMap,
  fields: Fields,
  owner: string,
  parent: Path = [],
): Diagnostic[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const field = member(fields, name);
    const path = [...parent, name];
    if (!field) {
      const hint = suggest(name, Object.keys(fields));
      return [error('unsupported', `"${name}" of ${owner} is not supported.`, { path, hint })];
    }
    const plain = reveal(value).value;
    if (plain === null || !isKnown(plain) || field.accepts(plain)) return [];
    return [error('invalid-value', `"${name}" of ${owner} must be ${field.expected}.`, { path })];
  });
}

/** These readers take revealed values. A number keeps the digits that were typed. */
export function textOf(value: Value = null): string {
  if (value === null) return '';
  return value instanceof Literal && value.kind !== 'boolean' ? value.text : pythonText(value);
}

/** NaN for anything but a number or its text. */
export function amountOf(value: Value = null): number {
  const meaning = meaningOf(value);
  if (typeof meaning === 'number') return meaning;
  return typeof meaning === 'string' && meaning.trim() !== '' ? Number(meaning) : NaN;
}

export function flagOf(value: Value = null): boolean | undefined {
  const word = textOf(value).toLowerCase();
  if (word === 'true') return true;
  return word === 'false' ? false : undefined;
}

/** One item counts as a list of one, and null or empty text as none. */
export function itemsOf(value: Value = null): readonly Value[] {
  if (isList(value)) return value;
  return value === null || value === '' ? [] : [value];
}

export function entriesOf(value: Value = null): [string, Value][] {
  return isMap(value) ? Object.entries(value) : [];
}

export function withoutNulls(options: ValueMap): ValueMap {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
}
