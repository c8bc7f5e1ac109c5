import { parseJson } from '../../../model/json.js';
import { numberOf } from '../../../model/number.js';
import type { Path } from '../../../model/path.js';
import type { Value } from '../../../model/value.js';
import type { valueFlags } from './flags.js';

export interface Assignment {
  readonly path: Path;
  readonly value: Value;
}

export type Syntax = (typeof valueFlags)[number];

/** Helm's own limit. */
const largestIndex = 65_536;

/**
 * Reads `a.b[0]=1,c={x,y}` as Helm reads the flag of that name. Throws a `SyntaxError`, which
 * quotes nothing of the text.
 */
export function parseAssignments(text: string, syntax: Syntax): Assignment[] {
  const scanner = new Scanner(text);
  const assignments: Assignment[] = [];
  while (!scanner.isAtEnd) {
    const path = readPath(scanner);
    assignments.push({ path, value: readValue(scanner, syntax) });
  }
  return assignments;
}

/** The text that `parseAssignments` reads as this path. */
export function formatAssigned(path: Path): string {
  const steps = path.map((step) =>
    typeof step === 'number' ? `[${step}]` : `.${step.replace(/[\\.,=[]/g, '\\$&')}`,
  );
  return steps.join('').slice(1);
}

function readPath(scanner: Scanner): Path {
  const path: (string | number)[] = [];
  for (let stop = '.'; stop !== '=';) {
    if (stop === '[') path.push(readIndex(scanner));
    const [key, next] = scanner.until('=[,.');
    if (next === '' || next === ',') {
      throw new SyntaxError('a key has no value. Write a comma within a value as "\\,"');
    }
    if (stop === '[' && key !== '') throw new SyntaxError('there is text after a list index');
    if (stop === '.' && key === '') throw new SyntaxError('a key is empty');
    if (stop === '.') path.push(key);
    stop = next;
  }
  return path;
}

function readIndex(scanner: Scanner): number {
  const [digits] = scanner.until(']');
  if (/^\d+$/.test(digits) && Number(digits) <= largestIndex) return Number(digits);
  throw new SyntaxError(`a list index is not a number from 0 to ${largestIndex}`);
}

function readValue(scanner: Scanner, syntax: Syntax): Value {
  if (syntax === 'set-literal') return scanner.rest();
  if (syntax === 'set-json') return readJson(scanner.rest());
  const convert = syntax === 'set' ? typed : (text: string) => text;
  if (!scanner.skip('{')) return convert(scanner.until(',')[0]);
  const items: Value[] = [];
  for (let stop = ','; stop !== '}';) {
    const [item, next] = scanner.until(',}');
    if (next === '') throw new SyntaxError('a list that starts with "{" does not end with "}"');
    items.push(convert(item));
    stop = next;
  }
  scanner.skip(',');
  return items;
}

function readJson(text: string): Value {
  try {
    return parseJson(text.trim() || 'null');
  } catch {
    throw new SyntaxError('what follows "=" is not one JSON value');
  }
}

/** A fraction stays text, and so do digits that start with a zero or overflow 64 bits. */
function typed(text: string): Value {
  if (/^(true|false|null)$/i.test(text)) return parseJson(text.toLowerCase());
  if (!/^(0|[1-9]\d*|[-+]\d+)$/.test(text)) return text;
  const integer = BigInt(text);
  return BigInt.asIntN(64, integer) === integer ? (numberOf(String(integer)) ?? text) : text;
}

class Scanner {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get isAtEnd(): boolean {
    return this.#at >= this.#text.length;
  }

  /** The text before the next of `stops` that has no backslash, and that stop if there is one. */
  until(stops: string): [string, string] {
    let read = '';
    while (!this.isAtEnd) {
      const next = this.#text.charAt(this.#at++);
      if (stops.includes(next)) return [read, next];
      read += next === '\\' ? this.#text.charAt(this.#at++) : next;
    }
    return [read, ''];
  }

  skip(expected: string): boolean {
    const isThere = this.#text.charAt(this.#at) === expected;
    if (isThere) this.#at++;
    return isThere;
  }

  rest(): string {
    const rest = this.#text.slice(this.#at);
    this.#at = this.#text.length;
    return rest;
  }
}
