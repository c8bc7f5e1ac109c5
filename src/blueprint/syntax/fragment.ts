import type { Locate } from '../../model/diagnostic.js';
import { childAt, formatPath, type Path } from '../../model/path.js';
import { ExactNumber, isList, isMap, meaningOf, type Value } from '../../model/value.js';
import type { ParsedYaml } from '../../model/yaml.js';

/** One imported text. A file that is imported under two namespaces is two sources. */
export interface Source extends Pick<ParsedYaml, 'locate' | 'typedKeys'> {
  readonly namespace?: string;
  /** The folder that script paths start from, when it is not the main blueprint's. */
  readonly scriptFolder?: string;
  readonly isBuiltIn?: boolean;
}

/**
 * A value with the place where it was written. Its readers give `undefined` or nothing for a value
 * of the wrong kind, which `checkForm` reports, so one mistake does not hide the next.
 */
export class Fragment {
  /** `undefined` when nothing was written here. */
  readonly value: Value | undefined;
  readonly source: Source;
  readonly #parent: Fragment | undefined;
  readonly #step: string | number;

  constructor(
    value: Value | undefined,
    source: Source,
    parent?: Fragment,
    step: string | number = '',
  ) {
    this.value = value;
    this.source = source;
    this.#parent = parent;
    this.#step = step;
  }

  get(step: string | number): Fragment {
    const { value } = this;
    const child = isMap(value) || isList(value) ? childAt(value, step) : undefined;
    return new Fragment(child, this.source, this, step);
  }

  /** Another value, said to be written in the same place. */
  withValue(value: Value): Fragment {
    return new Fragment(value, this.source, this.#parent, this.#step);
  }

  keys(): string[] {
    return isMap(this.value) ? Object.keys(this.value) : [];
  }

  entries(): [string, Fragment][] {
    return this.keys().map((key) => [key, this.get(key)]);
  }

  items(): Fragment[] {
    return isList(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  /** Cloudify treats a key whose value is null as absent. */
  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get text(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  get boolean(): boolean | undefined {
    const meaning = meaningOf(this.value ?? null);
    return typeof meaning === 'boolean' ? meaning : undefined;
  }

  get number(): number | undefined {
    return doubleOf(this.value ?? null);
  }

  /** The text as the name of something declared, with this source's namespace. */
  get name(): string | undefined {
    const { text } = this;
    return text === undefined ? undefined : qualify(text, this.source);
  }

  get path(): Path {
    return this.#parent ? [...this.#parent.path, this.#step] : [];
  }

  /** `node_templates.web.type`, for messages. */
  get label(): string {
    return formatPath(this.path) || 'The file';
  }

  /** Points at the key. */
  get locate(): Locate {
    return (path = []) => this.source.locate([...this.path, ...path]);
  }

  get locateValue(): Locate {
    return (path = []) => this.source.locate([...this.path, ...path], 'value');
  }
}

export const namespaceSeparator = '--';

/** Names that start with `cloudify.` are the same in every namespace. */
export function qualify(name: string, { namespace }: Source): string {
  if (namespace === undefined || name.startsWith('cloudify.')) return name;
  return namespace + namespaceSeparator + name;
}

/** The nearest double to a number of any spelling. */
export function doubleOf(value: Value): number | undefined {
  const meaning = meaningOf(value);
  if (meaning instanceof ExactNumber) return Number(meaning.text);
  return typeof meaning === 'number' ? meaning : undefined;
}
