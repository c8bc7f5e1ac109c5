import { fold } from '../../model/evaluation.js';
import {
  Call,
  fromInput,
  isConstant,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { conceal, reveal } from '../../model/secret.js';
import { isMap, mapMembers, mapOf, Secret, unknown, type Value } from '../../model/value.js';

/** The members of a map whose keys can be seen now. Each keeps the map's input label and secrecy. */
export function visibleMembers(expression: Expression): ExpressionMap | undefined {
  if (expression === null) return {};
  if (isExpressionMap(expression)) return expression;
  if (expression instanceof Secret) {
    const { value } = reveal(expression);
    return isMap(value) ? mapMembers(value, (it) => conceal(it)) : undefined;
  }
  if (!(expression instanceof Call)) return undefined;
  const [name, content = null] = expression.args;
  if (expression.name === 'input' && typeof name === 'string') {
    const members = visibleMembers(content);
    return members && mapMembers(members, (it) => fromInput(name, it));
  }
  if (expression.name !== 'merge') return undefined;
  const maps = expression.args.map(visibleMembers);
  return maps.every((it) => it !== undefined) ? mapOf(maps.flatMap(Object.entries)) : undefined;
}

/** As much as is known now, with secrets revealed. */
export function knownOf(expression: Expression = null): Value {
  const folded = fold(expression);
  if (isConstant(folded)) return reveal(folded).value;
  return isExpressionMap(folded) ? mapMembers(folded, (it) => knownOf(it)) : unknown;
}

/** The first that is set. An empty text is how Cloudify's types say that there is none. */
export function firstOf(...candidates: (Expression | undefined)[]): Expression {
  const possible = candidates.flatMap((it = null) => (isUnset(it) ? [] : [it]));
  const [first = null] = possible;
  return possible.length > 1 && knownOf(first) === unknown ? new Call('coalesce', possible) : first;
}

export function isUnset(expression: Expression = null): boolean {
  const value = knownOf(expression);
  return value === null || value === '';
}

export function withoutUnset(map: ExpressionMap): ExpressionMap {
  return mapOf(Object.entries(map).filter(([, value]) => !isUnset(value)));
}
