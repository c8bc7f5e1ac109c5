import {
  isUnknown,
  type Json,
  type JsonObject,
  type Level,
  type Objection,
  type Resource,
} from '../kit/index.js';

/** The key that a name in a rule has in this object, or would have. */
export type Spelling = (name: string, object: JsonObject) => string;

export const asWritten: Spelling = (name) => name;

type Step = string | number;

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

/**
 * A place in a resource's values. A rule asks by one name, and the path is in the resource's own
 * spelling. What is absent reads as null, and what lies within an unknown is that unknown.
 */
export class Field {
  readonly resource: Resource;
  readonly value: Json;
  readonly #spelling: Spelling;
  readonly #parent: Field | undefined;
  readonly #step: Step | undefined;

  constructor(resource: Resource, value: Json, spelling: Spelling, parent?: Field, step?: Step) {
    this.resource = resource;
    this.value = value;
    this.#spelling = spelling;
    this.#parent = parent;
    this.#step = step;
  }

  get path(): readonly Step[] {
    const start = this.#parent?.path ?? [];
    return this.#step === undefined ? start : [...start, this.#step];
  }

  /** Looks through a list of one, which is how Terraform holds a single block. */
  get(name: string): Field {
    const { value } = this;
    if (value === null || isUnknown(value)) return this;
    if (isList(value) && value[0] !== undefined) return this.#child(0, value[0]).get(name);
    if (!isObject(value)) return this.#child(undefined, null);
    const key = this.#spelling(name, value);
    return this.#child(key, value[key] ?? null);
  }

  /** The items of a list. Any other value that is there and known stands for a list of itself. */
  items(): Field[] {
    const { value } = this;
    if (isList(value)) return value.map((item, index) => this.#child(index, item));
    return value === null || isUnknown(value) ? [] : [this];
  }

  members(): Field[] {
    if (!isObject(this.value)) return [];
    return Object.entries(this.value).map(([key, member]) => this.#child(key, member));
  }

  /** Known text that is not empty. A number counts as its digits. */
  get text(): string | undefined {
    const { value } = this;
    if (typeof value === 'number') return String(value);
    return typeof value === 'string' && value !== '' && !isUnknown(value) ? value : undefined;
  }

  get texts(): string[] {
    return this.items().flatMap((item) => item.text ?? []);
  }

  /** Some attributes hold a boolean as text. */
  get isTrue(): boolean {
    return this.value === true || this.value === 'true';
  }

  get isFalse(): boolean {
    return this.value === false || this.value === 'false';
  }

  get isUnknown(): boolean {
    return isUnknown(this.value);
  }

  /** Unknown because another resource supplies it. The gate asks again once it has. */
  get isAwaited(): boolean {
    return this.isUnknown && this.sources.length > 0;
  }

  /** Empty, or unknown only because the cloud fills in what nobody set. */
  get isUnset(): boolean {
    const { value } = this;
    if (this.isUnknown) return !this.isAwaited;
    return value === null || value === '' || (isList(value) && value.length === 0);
  }

  get sources(): readonly string[] {
    return this.resource.sourcesOf(this.path);
  }

  /** What its text holds as JSON, or null. The provider refuses text that is not JSON. */
  parse(): Json {
    const { text } = this;
    if (text === undefined) return null;
    try {
      return JSON.parse(text) as Json;
    } catch {
      return null;
    }
  }

  objection(reason: string, level?: Level): Objection {
    return { property: this.path, reason, ...(level && { level }) };
  }

  #child(step: Step | undefined, value: Json): Field {
    return new Field(this.resource, value, this.#spelling, this, step);
  }
}
