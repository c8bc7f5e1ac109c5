import { fold } from './evaluation.js';
import {
  Call,
  concealExpression,
  fromInput,
  inputsOf,
  isConstant,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from './expression.js';
import { conceal, reveal } from './secret.js';
import { isMap, mapMembers, mapOf, Secret } from './value.js';

/**
 * The members of an expression that stands for a map, each with the labels and the secrecy of the
 * whole. Undefined if it is no map, or if its keys show only at apply.
 */
export function membersOf(expression: Expression): ExpressionMap | undefined {
  if (isExpressionMap(expression)) return expression;
  if (expression instanceof Secret) {
    const { value } = reveal(expression);
    return isMap(value) ? mapMembers(value, (member) => conceal(member)) : undefined;
  }
  if (!(expression instanceof Call)) return undefined;
  const [first = null, second = null] = expression.args;
  if (expression.name === 'conceal') return changed(first, concealExpression);
  if (expression.name === 'input' && typeof first === 'string') {
    return changed(second, (member) => fromInput(first, member));
  }
  if (expression.name === 'merge') {
    const maps = expression.args.map(membersOf);
    const isWhole = maps.every((map) => map !== undefined);
    return isWhole ? mapOf(maps.flatMap((map) => Object.entries(map))) : undefined;
  }
  const folded = fold(expression);
  if (!isConstant(folded)) return undefined;
  const labels = inputsOf(expression);
  return changed(folded, (member) => labels.reduce((it, name) => fromInput(name, it), member));
}

function changed(
  map: Expression,
  change: (member: Expression) => Expression,
): ExpressionMap | undefined {
  const members = membersOf(map);
  return members && mapMembers(members, (member) => change(member));
}
