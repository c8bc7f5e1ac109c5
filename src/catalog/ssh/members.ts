import { fold } from '../../model/evaluation.js';
import {
  Call,
  isConstant,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { membersOf } from '../../model/members.js';
import { reveal } from '../../model/secret.js';
import { mapMembers, mapOf, unknown, type Value } from '../../model/value.js';

/** As `membersOf`, and options that are not given have none. */
export function visibleMembers(expression: Expression): ExpressionMap | undefined {
  return membersOf(expression) ?? (knownOf(expression) === null ? {} : undefined);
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
