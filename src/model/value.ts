/**
 * A value is immutable JSON with four additions: an exact number, a literal that remembers how it
 * was typed, an unknown, and a secret that may enclose any of them.
 */
export type Value =
  | null
  | boolean
  | number
  | string
  | ExactNumber
  | Literal
  | Unknown
  | Secret
  | readonly Value[]
  | ValueMap;

/** Users name the keys, so read them with `member` and build maps with `mapOf`. */
export type ValueMap = { readonly [key: string]: Value };

/** A number that a double cannot hold, as the text of a JSON number. Make one with `numberOf`. */
export class ExactNumber {
  readonly kind = 'exact';
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/**
 * A plain YAML scalar whose text is not the usual spelling of what it means: `0644`, `1.10`, `1.0`,
 * `no`. A provider's string takes the text, and everything else takes the meaning.
 */
export class Literal {
  readonly kind: 'boolean' | 'integer' | 'float';
  readonly meaning: boolean | number | ExactNumber;
  readonly text: string;

  constructor(kind: Literal['kind'], meaning: Literal['meaning'], text: string) {
    this.kind = kind;
    this.meaning = meaning;
    this.text = text;
  }
}

/** A value that only apply can tell. It never reaches state. */
export class Unknown {
  readonly kind = 'unknown';
  /** The kind of collection that it will be, where a driver knows. */
  readonly outline: 'list' | 'map' | undefined;

  constructor(outline?: 'list' | 'map') {
    this.outline = outline;
  }
}

export const unknown = new Unknown();

export const redactedText = '(sensitive value)';

/** Encloses a value that holds no further `Secret`. Make one with `conceal`; open it with `reveal`. */
export class Secret {
  readonly #content: Value;

  constructor(content: Value) {
    this.#content = content;
  }

  /** For `secret.ts` and `path.ts` alone. */
  static open(secret: Secret): Value {
    return secret.#content;
  }

  toString(): string {
    return redactedText;
  }

  toJSON(): string {
    return redactedText;
  }
}

export function isList(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

export function isMap(value: unknown): value is ValueMap {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Builds a map in which `__proto__` is an ordinary key. */
export function mapOf<T>(entries: Iterable<readonly [string, T]>): { readonly [key: string]: T } {
  const map: Record<string, T> = {};
  for (const entry of entries) defineMember(map, entry[0], entry[1]);
  return map;
}

/** Several times as fast as `Object.fromEntries`, and every value passes through here. */
export function defineMember<T>(map: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') map[key] = value;
  else
    Object.defineProperty(map, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/** Reads a key without ever finding an inherited one such as `constructor`. */
export function member<T>(map: { readonly [key: string]: T }, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

export function mapMembers<T, R>(
  map: { readonly [key: string]: T },
  change: (value: T, key: string) => R,
): { readonly [key: string]: R } {
  const changed: Record<string, R> = {};
  for (const key of Object.keys(map)) defineMember(changed, key, change(map[key] as T, key));
  return changed;
}

/** Rebuilds a list or map from its changed children. Anything else comes back as it is. */
export function mapChildren(
  value: Value,
  change: (child: Value, step: string | number) => Value,
): Value {
  if (isList(value)) return value.map((child, index) => change(child, index));
  if (isMap(value)) return mapMembers(value, change);
  return value;
}

export function childrenOf(value: Value): readonly Value[] {
  if (isList(value)) return value;
  return isMap(value) ? Object.values(value) : [];
}

/** As `childrenOf(value).some(test)`, without making a list. Every value is searched many times. */
export function someChild(value: Value, test: (child: Value) => boolean): boolean {
  if (isList(value)) return value.some((child) => test(child));
  if (isMap(value)) for (const key in value) if (test(value[key] as Value)) return true;
  return false;
}

/** What a value means, once the way it was typed no longer matters. Does not recurse. */
export function meaningOf(value: Value): Exclude<Value, Literal> {
  return value instanceof Literal ? value.meaning : value;
}

/** Names the kind of a value for a message, without showing the value. */
export function describeKind(value: Value): string {
  const meaning = meaningOf(value);
  if (meaning === null) return 'null';
  if (meaning instanceof Secret) return 'a sensitive value';
  if (meaning instanceof Unknown) return 'a value that is not known yet';
  if (meaning instanceof ExactNumber) return 'a number';
  if (isList(meaning)) return 'a list';
  return isMap(meaning) ? 'a map' : `a ${typeof meaning}`;
}
