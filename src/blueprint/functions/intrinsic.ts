import { Call, isExpressionList, operandsOf } from '../../model/expression.js';
import type { Expression, ExpressionMap } from '../../model/expression.js';
import { isList, isMap, Literal, mapMembers, type Value } from '../../model/value.js';
import type { Fragment } from '../syntax/fragment.js';
import { signatures } from './signatures.js';

/** An intrinsic function as it was written, not yet checked. None is left in a `Topology`. */
export class Intrinsic extends Call {
  /** What stands after the function's name. */
  readonly argument: Expression;
  /** The map that holds the name. */
  readonly fragment: Fragment;

  constructor(name: string, argument: Expression, fragment: Fragment) {
    super(name, isExpressionList(argument) ? argument : [argument], () => fragment.locate([name]));
    this.argument = argument;
    this.fragment = fragment;
  }
}

/** A function is a map whose only key, besides `type`, is a function's name. */
export function functionNameOf(value: Value | undefined): string | undefined {
  if (!isMap(value)) return undefined;
  const keys = Object.keys(value);
  if (keys.length > 2) return undefined;
  const names = keys.filter((key) => key !== 'type');
  return names.every((name) => signatures.has(name)) ? names.at(-1) : undefined;
}

/** The value with each function in it made an `Intrinsic`. */
export function expressionOf(fragment: Fragment): Expression {
  const { value = null } = fragment;
  const name = functionNameOf(value);
  if (name !== undefined) return new Intrinsic(name, expressionOf(fragment.get(name)), fragment);
  if (!isList(value)) return isMap(value) ? expressionMapOf(fragment) : value;
  return value.some(isContainer) ? fragment.items().map(expressionOf) : value;
}

/** For a map that cannot be a function itself, such as a node's properties. */
export function expressionMapOf(fragment: Fragment): ExpressionMap {
  const { value } = fragment;
  if (!isMap(value)) return {};
  if (!Object.values(value).some(isContainer)) return value;
  return mapMembers(value, (item, key) =>
    isContainer(item) ? expressionOf(fragment.get(key)) : item,
  );
}

/** Every function in an expression, outermost first. `count` is told the size of each part. */
export function intrinsicsOf(
  expression: Expression,
  count?: (values: number) => void,
): Intrinsic[] {
  const found: Intrinsic[] = [];
  const visit = (current: Expression): void => {
    if (current instanceof Intrinsic) found.push(current);
    const operands = operandsOf(current);
    count?.(operands.length);
    for (const operand of operands) if (typeof operand === 'object') visit(operand);
  };
  visit(expression);
  return found;
}

function isContainer(value: Value): boolean {
  return isList(value) || isMap(value);
}

/** A written step as a key or index. Keys keep their text, so `on` finds the key `on`. */
export function stepOf(step: Expression): Expression {
  if (typeof step === 'boolean') return String(step);
  if (!(step instanceof Literal)) return step;
  return step.kind === 'integer' ? step.meaning : step.text;
}

export function isStep(step: Expression | undefined): step is string | number {
  return typeof step === 'string' || typeof step === 'number';
}
