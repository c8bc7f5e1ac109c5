import { Call, operandsOf, type Expression } from '../../model/expression.js';
import { reveal } from '../../model/secret.js';
import { Secret } from '../../model/value.js';
import { attributeFunctions } from './references.js';

/** An expression as a walk over it would find it: a part that is shared counts each time. */
export interface Size {
  readonly values: number;
  readonly characters: number;
  readonly depth: number;
  readonly hasCalls: boolean;
  readonly readsAttributes: boolean;
}

const scalar: Size = {
  values: 1,
  characters: 0,
  depth: 0,
  hasCalls: false,
  readsAttributes: false,
};

/** Measures each shared part once, so it takes no longer than building the expression did. */
export class Sizes {
  readonly #known = new WeakMap<object, Size>();

  of(expression: Expression): Size {
    if (typeof expression === 'string') return { ...scalar, characters: expression.length };
    if (typeof expression !== 'object' || expression === null) return scalar;
    let size = this.#known.get(expression);
    if (!size) {
      size =
        expression instanceof Secret ? this.of(reveal(expression).value) : this.#sum(expression);
      this.#known.set(expression, size);
    }
    return size;
  }

  #sum(expression: Expression): Size {
    const hasCalls = expression instanceof Call;
    const readsAttributes = hasCalls && attributeFunctions.has(expression.name);
    const sum = { values: 1, characters: 0, depth: 1, hasCalls, readsAttributes };
    for (const operand of operandsOf(expression)) {
      if (typeof operand === 'string') {
        sum.values++;
        sum.characters += operand.length;
        continue;
      }
      const size = this.of(operand);
      sum.values += size.values;
      sum.characters += size.characters;
      sum.depth = Math.max(sum.depth, size.depth + 1);
      sum.hasCalls ||= size.hasCalls;
      sum.readsAttributes ||= size.readsAttributes;
    }
    return sum;
  }
}
