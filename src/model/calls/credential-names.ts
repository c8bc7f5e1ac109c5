import {
  Call,
  concealExpression,
  isExpressionList,
  isExpressionMap,
  mapOperands,
  unlabelled,
  type Expression,
} from '../expression.js';
import { mapMembers, meaningOf, type Value } from '../value.js';

const credentialName =
  /(secret|pass(word|wd|phrase)?|token|credentials?|auth(orization)?|cookie|key_content|(secret|api|private|access)[-_]?key)$/i;

/** Whether a parameter, a header or a member of a response is named like a credential. */
export function isCredentialName(name: string): boolean {
  return credentialName.test(name);
}

/** Conceals what is named like a credential, at any depth. In a map, each member's own name counts. */
export function concealCredentials(value: Value, name?: string): Value;
export function concealCredentials(value: Expression, name?: string): Expression;
export function concealCredentials(value: Expression, name = ''): Expression {
  if (isExpressionMap(value)) {
    return mapMembers<Expression, Expression>(value, (it, key) => concealCredentials(it, key));
  }
  if (isExpressionList(value)) return value.map((item) => concealCredentials(item, name));
  const inner = unlabelled(value);
  const isMerge = inner instanceof Call && inner.name === 'merge';
  if (value instanceof Call && (isMerge || isExpressionMap(inner))) {
    const [label = null, content = null] = value.args;
    if (value.name === 'input') return new Call('input', [label, concealCredentials(content)]);
    return mapOperands(value, (operand) => concealCredentials(operand));
  }
  return isCredentialName(name) && !isBlank(inner) ? concealExpression(value) : value;
}

function isBlank(value: Expression): boolean {
  return value === null || value === '' || typeof meaningOf(value as Value) === 'boolean';
}
