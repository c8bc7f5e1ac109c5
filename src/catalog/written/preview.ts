import { evaluate } from '../../model/evaluation.js';
import {
  Call,
  concealExpression,
  fromInput,
  isExpressionList,
  isExpressionMap,
  mapOperands,
  Reference,
  termsOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { pureFunctions } from '../../model/functions.js';
import { conceal, reveal } from '../../model/secret.js';
import {
  mapMembers,
  mapOf,
  meaningOf,
  member,
  Secret,
  unknown,
  type Value,
} from '../../model/value.js';

/** What an expression comes to now. All that only a later step can tell is unknown. */
export function preview(expression: Expression): Value {
  if (typeof expression !== 'object' || expression === null) return expression;
  return evaluate(withoutLateTerms(expression), { read: () => unknown, secret: () => undefined });
}

function withoutLateTerms(expression: Expression): Expression {
  if (!isLateTerm(expression)) return mapOperands(expression, withoutLateTerms);
  const isSecret = expression instanceof Call && expression.name === 'get_secret';
  return isSecret ? conceal(unknown) : unknown;
}

function isLateTerm(term: Expression): boolean {
  if (!(term instanceof Call)) return term instanceof Reference;
  return !term.compute && !pureFunctions.has(term.name);
}

/** Whether it reads an attribute or a secret. A missing input is unknown, but not late. */
export function isLate(expression: Expression): boolean {
  return termsOf(expression).some(isLateTerm);
}

/** Brings a list or map to the surface, by moving the labels and secrecy around it to its members. */
export function opened(expression: Expression): Expression {
  if (!(expression instanceof Call || expression instanceof Secret)) return expression;
  const within = (inner: Expression, wrap: (part: Expression) => Expression): Expression => {
    const container = opened(inner);
    const isOpen = isExpressionList(container) || isExpressionMap(container);
    return isOpen ? mapOperands(container, wrap) : expression;
  };
  if (expression instanceof Secret) return within(reveal(expression).value, concealExpression);
  const [first = null, second = null] = expression.args;
  if (expression.name === 'conceal') return within(first, concealExpression);
  if (expression.name === 'input' && typeof first === 'string') {
    return within(second, (part) => fromInput(first, part));
  }
  if (expression.name !== 'merge') return expression;
  const maps = expression.args.map(opened);
  return maps.every(isExpressionMap) ? mapOf(maps.flatMap(Object.entries)) : expression;
}

/** The part at a path. It is null where nothing lies, and keeps its labels. */
export function partAt(expression: Expression, ...path: readonly string[]): Expression {
  let part = expression;
  for (const key of path) {
    if (part === null) return null;
    const map = opened(part);
    part = isExpressionMap(map) ? (member(map, key) ?? null) : new Call('lookup', [map, key]);
  }
  return part;
}

/** The meaning now, even of a secret: for decisions, and never for names or messages. */
export function peek(expression: Expression): Value {
  if (typeof expression !== 'object' || expression === null) return expression;
  return meaningOf(reveal(preview(expression)).value);
}

export function isEmpty(expression: Expression): boolean {
  if (typeof expression !== 'object' || expression === null) return (expression ?? '') === '';
  const container = opened(expression);
  if (isExpressionList(container) || isExpressionMap(container)) {
    return Object.keys(container).length === 0;
  }
  const value = peek(container);
  return value === null || value === '';
}

/** The members that are not empty. */
export function filledMembers(map: ExpressionMap): ExpressionMap {
  return mapOf(Object.entries(map).filter(([, value]) => !isEmpty(value)));
}

/** Conceals a map member by member, so that its keys stay in sight. */
export function concealMembers(expression: Expression): Expression {
  const map = opened(expression);
  return isExpressionMap(map) ? mapMembers(map, concealExpression) : concealExpression(map);
}
