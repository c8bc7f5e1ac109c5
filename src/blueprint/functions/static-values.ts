import { TopoplanError, type Locate } from '../../model/diagnostic.js';
import { Call, isExpressionList, operandsOf, type Expression } from '../../model/expression.js';
import { pureFunctions } from '../../model/functions.js';
import { mapOf, unknown, type Value } from '../../model/value.js';
import { limitExceeded, limits } from '../../model/limits.js';
import type { Report } from '../report.js';
import { Sizes } from './sizes.js';

/**
 * Works out the expressions that need no secret and no attribute. The topology keeps them as they
 * are, labels and all; their values serve to find mistakes early, and where a name is needed.
 */
export class StaticValues {
  readonly sizes = new Sizes();
  readonly #report: Report;
  readonly #known = new WeakMap<object, Value | undefined>();
  #values = 0;
  #characters = 0;

  constructor(report: Report) {
    this.#report = report;
  }

  /** `undefined` if it is not static. A function that fails is reported, and gives an unknown. */
  of(expression: Expression): Value | undefined {
    if (typeof expression !== 'object' || expression === null) return expression;
    if (!this.sizes.of(expression).hasCalls) return expression as Value;
    if (!this.#known.has(expression)) this.#known.set(expression, this.#compute(expression));
    return this.#known.get(expression);
  }

  /** Takes in a function's result, and throws if results have grown beyond the limits. */
  admit(result: Expression, locate: Locate | undefined): void {
    const { values, characters, depth } = this.sizes.of(result);
    this.#values += values;
    const measures = [
      [values, limits.resultValues, 'values in the result of this function'],
      [characters, limits.fileSize, 'characters in the result of this function'],
      [depth, limits.resultDepth, 'levels in the result of this function'],
      [this.#values, limits.totalResultValues, 'values in the results of functions'],
      [this.#characters, limits.totalResultCharacters, 'characters in the results of functions'],
    ] as const;
    for (const [measure, limit, subject] of measures) {
      if (measure > limit) throw limitExceeded(limit, subject, locate);
    }
  }

  #compute(expression: Expression & object): Value | undefined {
    const operands = operandsOf(expression).map((operand) => this.of(operand));
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    if (expression instanceof Call) return this.#apply(expression, operands);
    if (isExpressionList(expression)) return operands;
    return mapOf(Object.keys(expression).map((key, index) => [key, operands[index] ?? null]));
  }

  #apply({ name, locate }: Call, args: readonly Value[]): Value | undefined {
    const compute = pureFunctions.get(name);
    if (!compute || name === 'input') return compute?.(args);
    this.admit(args, locate);
    let value: Value = unknown;
    try {
      value = compute(args);
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      this.#report.addThrown(thrown, locate);
    }
    const isNewText = name === 'concat' || name.startsWith('string_');
    if (isNewText) this.#characters += this.sizes.of(value).characters;
    this.admit(value, locate);
    return value;
  }
}
