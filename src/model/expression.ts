import type { Locate } from './diagnostic.js';
import { childAt, type Path } from './path.js';
import { conceal } from './secret.js';
import { isMap, mapMembers, type Value } from './value.js';

/** A value in which some parts are still to be worked out. */
export type Expression = Value | Call | Reference | readonly Expression[] | ExpressionMap;

export type ExpressionMap = { readonly [key: string]: Expression };

/** A mistake throws a `TopoplanError` without a location. */
export type PureFunction = (args: readonly Value[]) => Value;

/**
 * A function that has not been applied yet. State stores calls, so a name keeps its meaning for
 * good. `functions.ts` has the pure ones, and these two need more than their arguments:
 *
 * - `get_secret(name, ...path)` is read on each run, and never stored by value.
 * - `attribute(instance, ...path)` is `get_attribute` bound to an instance by its canonical text.
 *   The catalog turns it into references.
 */
export class Call {
  readonly name: string;
  readonly args: readonly Expression[];
  readonly locate: Locate | undefined;
  /**
   * A function that the catalog brings, which must handle unknowns and secrets itself. It cannot be
   * stored, so such a call belongs in a resource's `inputs` alone.
   */
  readonly compute: PureFunction | undefined;

  constructor(name: string, args: readonly Expression[], locate?: Locate, compute?: PureFunction) {
    this.name = name;
    this.args = args;
    this.locate = locate;
    this.compute = compute;
  }
}

/**
 * - `required`: the path must exist.
 * - `optional`: null where the resource or the path does not exist.
 * - `amended`: as `optional`, with what other resources' steps have written on this one.
 */
export type Reading = 'required' | 'optional' | 'amended';

/** A part of a resource's value. */
export class Reference {
  readonly address: string;
  readonly path: Path;
  readonly reading: Reading;
  readonly locate: Locate | undefined;

  constructor(address: string, path: Path, reading: Reading, locate?: Locate) {
    this.address = address;
    this.path = path;
    this.reading = reading;
    this.locate = locate;
  }
}

export function isExpressionList(expression: unknown): expression is readonly Expression[] {
  return Array.isArray(expression);
}

export function isExpressionMap(expression: unknown): expression is ExpressionMap {
  return isMap(expression);
}

export function operandsOf(expression: Expression): readonly Expression[] {
  if (expression instanceof Call) return expression.args;
  if (isExpressionList(expression)) return expression;
  return isExpressionMap(expression) ? Object.values(expression) : [];
}

/** Rebuilds a call, list or map from its changed operands. Anything else comes back as it is. */
export function mapOperands(
  expression: Expression,
  change: (operand: Expression) => Expression,
): Expression {
  if (expression instanceof Call) {
    const args = expression.args.map((operand) => change(operand));
    return new Call(expression.name, args, expression.locate, expression.compute);
  }
  if (isExpressionList(expression)) return expression.map((operand) => change(operand));
  if (isExpressionMap(expression)) return mapMembers(expression, (operand) => change(operand));
  return expression;
}

/** Whether there is nothing left to work out. */
export function isConstant(expression: Expression): expression is Value {
  if (expression instanceof Call || expression instanceof Reference) return false;
  return operandsOf(expression).every(isConstant);
}

/** Every call and reference in an expression, outermost first. */
export function termsOf(expression: Expression): (Call | Reference)[] {
  const terms: (Call | Reference)[] = [];
  const visit = (current: Expression): void => {
    if (current instanceof Call || current instanceof Reference) terms.push(current);
    for (const operand of operandsOf(current)) visit(operand);
  };
  visit(expression);
  return terms;
}

export function referencesOf(expression: Expression): Reference[] {
  return termsOf(expression).filter((term) => term instanceof Reference);
}

/** Says that `value` came from a deployment input. It evaluates to `value`. */
export function fromInput(name: string, value: Expression): Call {
  return new Call('input', [name, value]);
}

/** The names of the deployment inputs that an expression was made from. */
export function inputsOf(expression: Expression): string[] {
  return termsOf(expression).flatMap((term) => {
    const name = term instanceof Call && term.name === 'input' ? term.args[0] : undefined;
    return typeof name === 'string' ? [name] : [];
  });
}

/** An expression without the `fromInput` labels around it. */
export function unlabelled(expression: Expression): Expression {
  const isLabel = expression instanceof Call && expression.name === 'input';
  return isLabel ? unlabelled(expression.args[1] ?? null) : expression;
}

/** Makes the result secret, and with it the constants that the result is made from. */
export function concealExpression(expression: Expression): Expression {
  if (isConstant(expression)) return conceal(expression);
  if (expression instanceof Reference) return new Call('conceal', [expression]);
  if (!(expression instanceof Call)) return mapOperands(expression, concealExpression);
  const joinsData = expression.name === 'concat' || expression.name === 'merge';
  return new Call('conceal', [joinsData ? mapOperands(expression, concealExpression) : expression]);
}

/**
 * The part of an expression at a path. It goes as far in as can be seen now, so that the result
 * does not depend on the rest. Where the path leads nowhere, `select` fails and `lookup` is null.
 */
export function partOf(
  kind: 'select' | 'lookup',
  expression: Expression,
  path: readonly Expression[],
  locate?: Locate,
): Expression {
  const [step, ...rest] = path;
  if (step === undefined) return expression;
  if (expression instanceof Call && expression.name === 'input') {
    const [name = null, value = null] = expression.args;
    return new Call('input', [name, partOf(kind, value, path, locate)]);
  }
  const isContainer = isExpressionList(expression) || isExpressionMap(expression);
  if (isContainer && (typeof step === 'string' || typeof step === 'number')) {
    const child = childAt<Expression>(expression, step);
    if (child !== undefined) return partOf(kind, child, rest, locate);
    if (kind === 'lookup') return null;
  }
  return new Call(kind, [expression, ...path], locate);
}
