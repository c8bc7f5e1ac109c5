import { suggest } from '../../model/suggestion.js';
import { limitExceeded, limits } from '../../model/limits.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';

/** The types of one section. Each is built on first use, as a plugin declares hundreds. */
export class TypeTable<T> {
  readonly #noun: string;
  readonly #declarations: ReadonlyMap<string, Fragment>;
  readonly #build: (name: string, declaration: Fragment) => T;
  readonly #report: Report;
  readonly #built = new Map<string, { readonly type: T; readonly height: number }>();
  /** The types being built, outermost first, with the levels found below each so far. */
  readonly #open: { readonly name: string; height: number }[] = [];

  constructor(
    noun: string,
    declarations: ReadonlyMap<string, Fragment>,
    build: (name: string, declaration: Fragment) => T,
    report: Report,
  ) {
    this.#noun = noun;
    this.#declarations = declarations;
    this.#build = build;
    this.#report = report;
  }

  names(): Iterable<string> {
    return this.#declarations.keys();
  }

  has(name: string): boolean {
    return this.#declarations.has(name);
  }

  /** `undefined` for a type that is not declared, or is being built. */
  get(name: string): T | undefined {
    const declaration = this.#declarations.get(name);
    if (!declaration) return undefined;
    const built = this.#built.get(name) ?? this.#buildOnce(name, declaration);
    const user = this.#open.at(-1);
    if (built && user) user.height = Math.max(user.height, built.height + 1);
    return built?.type;
  }

  /** The type that a field names. One that is not declared is reported. */
  namedBy(field: Fragment, fallbackHint?: () => string | undefined): T | undefined {
    const { name } = field;
    if (name === undefined) return undefined;
    if (this.has(name)) return this.get(name);
    const hint = () => suggest(name, this.names()) ?? fallbackHint?.();
    const message = `There is no ${this.#noun} "${name}".`;
    this.#report.error('unknown-type', message, field.locateValue, hint);
    return undefined;
  }

  /** Finds the mistakes in types that no node uses. */
  checkWritten(): void {
    for (const [name, { source }] of this.#declarations) {
      if (!source.isBuiltIn) this.get(name);
    }
  }

  #buildOnce(name: string, declaration: Fragment): { type: T; height: number } | undefined {
    const start = this.#open.findIndex((open) => open.name === name);
    if (start >= 0) {
      const cycle = [...this.#open.slice(start).map((open) => open.name), name].join(' -> ');
      const message = `The ${this.#noun} "${name}" is defined in terms of itself: ${cycle}.`;
      this.#report.error('cycle', message, declaration.locate);
      return undefined;
    }
    const tooDeep = () => limitExceeded(limits.inheritance, 'levels of types', declaration.locate);
    if (this.#open.length > limits.inheritance) throw tooDeep();
    const open = { name, height: 0 };
    this.#open.push(open);
    const built = { type: this.#build(name, declaration), height: open.height };
    this.#open.pop();
    if (built.height > limits.inheritance) throw tooDeep();
    this.#built.set(name, built);
    return built;
  }
}
