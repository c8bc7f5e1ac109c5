import { error, warning, type Diagnostic, type Locate } from '../model/diagnostic.js';
import { limits } from '../model/limits.js';
import { formatPath, type Path } from '../model/path.js';
import { suggest } from '../model/suggestion.js';
import {
  describeKind,
  ExactNumber,
  isList,
  isMap,
  Literal,
  member,
  type Value,
} from '../model/value.js';
import { holdsTemplate, unfilledTemplate } from './templates.js';

/** The limit that EMCO's schema puts on every name. */
const longestName = 128;

export interface Origin {
  readonly file: string;
  readonly locate: Locate;
  /** Where mistakes are collected. */
  readonly diagnostics: Diagnostic[];
}

/** A value with its place in a document. No message quotes it, as it may be a secret. */
export class Field {
  /** Null for a key that is absent. */
  readonly value: Value;
  readonly origin: Origin;
  readonly #parent: Field | undefined;
  readonly #step: string | number;

  constructor(value: Value, origin: Origin, parent?: Field, step: string | number = '') {
    this.value = value;
    this.origin = origin;
    this.#parent = parent;
    this.#step = step;
  }

  get #path(): Path {
    return this.#parent ? [...this.#parent.#path, this.#step] : [];
  }

  /** EMCO treats an empty text as it does an absent one. */
  get isSet(): boolean {
    return this.value !== null && this.value !== '';
  }

  get name(): string {
    return formatPath(this.#path) || 'The document';
  }

  /** To search a large fleet for a near name is slow, so only the first mistakes get one. */
  get deservesHint(): boolean {
    return this.origin.diagnostics.length < 50;
  }

  locate(path: Path = []): ReturnType<Locate> {
    return this.origin.locate([...this.#path, ...path]);
  }

  has(key: string): boolean {
    return isMap(this.value) && Object.hasOwn(this.value, key);
  }

  at(key: string): Field {
    const value = isMap(this.value) ? member(this.value, key) : undefined;
    return new Field(value ?? null, this.origin, this, key);
  }

  /** The member that has two spellings. */
  either([first, second]: readonly [string, string]): Field {
    const [one, other] = [this.at(first), this.at(second)];
    if (one.isSet && other.isSet) {
      other.refuse('duplicate-key', `${first} and ${second} mean the same.`, 'Keep one of them.');
    }
    return other.isSet ? other : one;
  }

  /** Whether this is a map with none but the known keys. */
  expectKeys(known: readonly string[], response: 'refuse' | 'warn' = 'refuse'): boolean {
    if (!isMap(this.value)) {
      this.expected('a map');
      return false;
    }
    const strangers = Object.keys(this.value).filter((key) => !known.includes(key));
    for (const key of strangers) {
      const hint = suggest(key, known) ?? `The keys here are ${known.join(', ')}.`;
      this.at(key)[response]('unknown-key', `${this.name} takes no key "${key}".`, hint);
    }
    return strangers.length === 0;
  }

  items(): Field[] {
    if (isList(this.value)) {
      return this.value.map((item, index) => new Field(item, this.origin, this, index));
    }
    if (this.isSet) this.expected('a list', 'Start each item with "- ".');
    return [];
  }

  /** Any scalar, as it was typed. Undefined when it is unset or refused. */
  text(longest = longestName): string | undefined {
    if (!this.isSet) return undefined;
    const text = typedText(this.value);
    if (text === undefined) this.expected('text');
    else if (holdsTemplate(text)) this.#add(() => unfilledTemplate(this.locate()));
    else if (text.length > longest && Array.from(text).length > longest) {
      this.refuse('too-long', `${this.name} is longer than ${longest} characters.`);
    } else return text;
    return undefined;
  }

  requiredText(longest?: number): string | undefined {
    if (!this.isSet) this.refuse('missing-key', `${this.name} is missing.`);
    return this.text(longest);
  }

  expected(kind: string, hint?: string): void {
    const message = `${this.name} must be ${kind}, not ${describeKind(this.value)}.`;
    this.refuse('invalid-value', message, hint);
  }

  refuse(code: string, message: string, hint?: string): void {
    this.#add(() => error(code, message, { ...this.locate(), hint }));
  }

  warn(code: string, message: string, hint?: string): void {
    if (this.origin.diagnostics.length >= limits.diagnostics) return;
    this.#add(() => warning(code, message, { ...this.locate(), hint }));
  }

  /** Warnings stop at half of this, so they never crowd out every error. */
  #add(make: () => Diagnostic): void {
    const { diagnostics } = this.origin;
    if (diagnostics.length < 2 * limits.diagnostics) diagnostics.push(make());
  }
}

function typedText(value: Value): string | undefined {
  if (value instanceof Literal || value instanceof ExactNumber) return value.text;
  return typeof value === 'object' ? undefined : String(value);
}

/** `fleet.yaml:12`, to name a second place in a message. */
export function placeOf(field: Field): string {
  return `${field.origin.file}:${field.locate()?.line ?? 1}`;
}
