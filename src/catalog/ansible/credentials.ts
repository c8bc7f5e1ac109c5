import { isKeyText, isTemplate, keyVariables, passwordVariables } from '../../model/ansible.js';
import {
  Call,
  concealExpression,
  isExpressionMap,
  operandsOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { isMarked } from '../../model/secret.js';
import { mapOf } from '../../model/value.js';
import { isEmpty, opened, peek, preview } from '../kubernetes/preview.js';

export interface Separated {
  readonly rest: ExpressionMap;
  /** In the places that they had. */
  readonly credentials: ExpressionMap;
}

const credentialVariable = /KEY|SECRET|TOKEN|PASSWORD|CREDENTIAL/i;

/** Takes out what only lets Ansible in: a host's keys and passwords, and secrets for a cloud. */
export function separateCredentials(map: ExpressionMap, parent = ''): Separated {
  const rest: [string, Expression][] = [];
  const credentials: [string, Expression][] = [];
  for (const [name, value] of Object.entries(map)) {
    const credential = asCredential(parent, name, value);
    const inner = opened(value);
    if (credential !== undefined) credentials.push([name, credential]);
    else if (!isExpressionMap(inner)) rest.push([name, value]);
    else {
      const parts = separateCredentials(inner, name);
      rest.push([name, parts.rest]);
      if (!isEmpty(parts.credentials)) credentials.push([name, parts.credentials]);
    }
  }
  return { rest: mapOf(rest), credentials: mapOf(credentials) };
}

function asCredential(parent: string, name: string, value: Expression): Expression | undefined {
  if (parent === 'ansible_env_vars') {
    return credentialVariable.test(name) && isMarked(preview(value)) ? value : undefined;
  }
  const isKey =
    keyVariables.includes(name) || (parent === 'options_config' && name === 'private_key');
  if (!isKey && !passwordVariables.includes(name)) return undefined;
  const text = peek(value);
  const isOpen = typeof text === 'string' && (isKey ? !isKeyText(text) : isReference(value));
  return isOpen || isEmpty(value) ? value : concealExpression(value);
}

/** Such as `{{ vault_password }}`, which says where a password is. */
export function isReference(value: Expression): boolean {
  return typeof value === 'string' && /^\{\{[^{}]*\}\}$/.test(value);
}

/** The templates that the blueprint itself spells out. What a function gives is data. */
export function templatesIn(expression: Expression): string[] {
  if (typeof expression === 'string') return isTemplate(expression) ? [expression] : [];
  const givesData = expression instanceof Call && expression.name !== 'merge';
  return givesData ? [] : operandsOf(expression).flatMap(templatesIn);
}

/** The parts that are marked secret. */
export function secretsIn(expression: Expression): Expression[] {
  const container = opened(expression);
  const isContainer = Array.isArray(container) || isExpressionMap(container);
  if (isContainer) return operandsOf(container).flatMap(secretsIn);
  return isMarked(preview(expression)) ? [expression] : [];
}
