import { failure } from '../../model/diagnostic.js';
import { sameExpression } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import { Call, isConstant, type Expression, type ExpressionMap } from '../../model/expression.js';
import { appendTo } from '../../model/graph.js';
import { pythonText } from '../../model/python-text.js';
import { isKnown, reveal } from '../../model/secret.js';
import type { WrittenSecret } from '../mapping.js';
import type { Layouts, MappedPart } from './layout.js';

export interface Writer {
  readonly part: MappedPart;
  readonly secret: WrittenSecret;
}

/** Who writes which secret. A name that only apply can tell is recognized by its spelling. */
export class WrittenSecrets {
  readonly #byText = new Map<string, Writer[]>();
  readonly #late: (Writer & { readonly name: Expression })[] = [];
  readonly #resolve: (name: Expression) => Expression;

  /** `resolve` turns the attributes in a name into references. */
  constructor(layouts: Layouts, resolve: (name: Expression) => Expression) {
    this.#resolve = resolve;
    for (const part of [...layouts.values()].flatMap(({ mapped }) => mapped?.parts ?? [])) {
      for (const secret of part.resource.writes ?? []) {
        const name = this.#settled(secret.name);
        if (typeof name === 'string') appendTo(this.#byText, name, { part, secret });
        else if (!isConstant(name)) this.#late.push({ part, secret, name });
      }
    }
  }

  writersOf(written: Expression): readonly Writer[] {
    if (this.#byText.size + this.#late.length === 0) return [];
    const name = this.#settled(written);
    if (typeof name === 'string') return this.#byText.get(name) ?? [];
    return this.#late.filter((writer) => sameExpression(writer.name, name));
  }

  /** A name that has no writer now. Should it turn out to have one, nothing would order the two. */
  guarded(name: Expression, { locate }: Call): Expression {
    if (this.#byText.size === 0 || isConstant(fold(name))) return name;
    return new Call('unwritten_secret', [name, [...this.#byText.keys()]], locate);
  }

  /** The inputs that a resource gains because others write its secrets too. Throws if they may not. */
  sharingOf(part: MappedPart): ExpressionMap {
    const { writes = [], locate } = part.resource;
    for (const { name, whenShared } of writes) {
      const others = this.writersOf(name).filter((writer) => writer.part !== part);
      if (others[0] === undefined) continue;
      if (whenShared) return whenShared;
      throw failure('duplicate-secret', `${others[0].part.key} writes a secret of the same name.`, {
        ...locate([]),
        address: part.key,
        hint: 'Give each its own name, or have all of them use the secret if it exists.',
      });
    }
    return {};
  }

  #settled(written: Expression): Expression {
    const name = fold(this.#resolve(written));
    return isConstant(name) && isKnown(name) ? pythonText(reveal(name).value) : name;
  }
}
