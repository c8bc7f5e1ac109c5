import { error, type Diagnostic } from '../../model/diagnostic.js';
import { isExpressionMap, type Expression } from '../../model/expression.js';
import { formatPath } from '../../model/path.js';
import { suggest } from '../../model/suggestion.js';
import { unknown } from '../../model/value.js';
import { isEmpty, opened, peek } from '../written/preview.js';
import { earlyItems, earlyMap, inside, type Written } from '../written/written.js';

/** Hears of each part of a blueprint that has been read. */
export type Notice = (written: Written) => void;

/**
 * A map that a blueprint has written, or several of which the later win. It keeps track of what has
 * been asked for, so that nothing is dropped in silence. A member that is empty counts as unset.
 */
export class Fields {
  readonly #members = new Map<string, Written>();
  readonly #asked = new Set<string>();
  readonly #inner = new Map<string, Fields[]>();
  readonly #sources: readonly Written[];
  readonly #notice: Notice;
  /** Whether a missing input hides some of its members, as it may in an audit. */
  readonly isPartial: boolean;

  constructor(sources: readonly Written[], notice: Notice = () => {}) {
    this.#sources = sources;
    this.#notice = notice;
    const maps = sources.map((source) => [source, earlyMap(source)] as const);
    this.isPartial = maps.some(([, map]) => map === undefined);
    for (const [source, map = {}] of maps) {
      for (const key of Object.keys(map))
        this.#members.set(key, inside({ ...source, value: map }, key));
    }
  }

  /** The keys that are set. */
  get keys(): string[] {
    return [...this.#members.keys()].filter((key) => this.has(key));
  }

  has(key: string): boolean {
    return !isEmpty(this.#members.get(key)?.value ?? null);
  }

  /** Whether a member is written as null, which some services tell from one that is left out. */
  isNull(key: string): boolean {
    const member = this.#members.get(key);
    return member !== undefined && peek(member.value) === null;
  }

  /** A member with its place. Its value is null where it is unset. */
  written(key: string): Written {
    this.#asked.add(key);
    const { path = [], locate = () => undefined } = this.#sources[0] ?? {};
    const found = this.#members.get(key) ?? {
      value: null,
      path: [...path, key],
      locate: () => locate(),
    };
    if (!this.has(key)) return { ...found, value: this.isPartial ? unknown : null };
    this.#notice(found);
    return found;
  }

  take(key: string): Expression {
    return this.written(key).value;
  }

  /** A member's value, which does not count as asking for it. */
  peek(key: string): Expression {
    return this.#members.get(key)?.value ?? null;
  }

  /** Accepts members that have no effect here. */
  ignore(...keys: readonly string[]): void {
    for (const key of keys) this.#asked.add(key);
  }

  /** A member that is a map, whose own members must then all be asked for. */
  nested(key: string): Fields {
    const [fields = this.#over(this.written(key))] = this.#inner.get(key) ?? [];
    this.#inner.set(key, [fields]);
    return fields;
  }

  /** The same for a list of maps, or one map in place of the list. Its length must be known at plan. */
  items(key: string): Fields[] {
    const written = this.written(key);
    const isOne = isExpressionMap(opened(written.value));
    const found =
      this.#inner.get(key) ?? (isOne ? [written] : earlyItems(written)).map((it) => this.#over(it));
    this.#inner.set(key, found);
    return found;
  }

  /** An error for each member that is set and has not been asked for. `hint` gives the way out. */
  leftovers(hint: string): Diagnostic[] {
    const own = this.keys.flatMap((key) => {
      const written = this.#members.get(key);
      if (!written || this.#asked.has(key)) return [];
      const meant = suggest(
        key,
        [...this.#asked].filter((it) => !this.has(it)),
      );
      const details = { ...written.locate(), hint: meant ? `${meant} ${hint}` : hint };
      const name = formatPath(written.path.filter((step) => typeof step === 'string'));
      return [error('unsupported-field', `${name} has no mapping.`, details)];
    });
    return [...own, ...[...this.#inner.values()].flat().flatMap((it) => it.leftovers(hint))];
  }

  #over(written: Written): Fields {
    return new Fields([written], this.#notice);
  }
}
