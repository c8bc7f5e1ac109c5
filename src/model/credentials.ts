import { fold } from './evaluation.js';
import {
  Call,
  concealExpression,
  fromInput,
  isConstant,
  isExpressionList,
  isExpressionMap,
  mapOperands,
  operandsOf,
  unlabelled,
  type Expression,
} from './expression.js';
import { reveal } from './secret.js';
import { mapMembers, meaningOf, Secret, type Value } from './value.js';

/**
 * What a name says of its value:
 *
 * - `secret`: a credential.
 * - `key`: a private key's text, or its path, which is no secret.
 * - `group`: further options. If they cannot be seen one by one, they are concealed together.
 * - `plain`: no credential, though its members may be.
 * - `foreign`: not to be looked into.
 */
export type Role = 'secret' | 'key' | 'group' | 'plain' | 'foreign';

/** A plugin's names for its credentials. `parent` names the map that has the member. */
export type Naming = (name: string, parent: string, value: Expression) => Role;

const credentialName =
  /(secret|pass(word|wd|phrase)?|token|credentials?|auth(orization)?|cookie|key_content|(secret|api|private|access|shared)[-_]?key)$/i;

/** Whether a parameter, a header or a member of a response is named like a credential. */
export function isCredentialName(name: string): boolean {
  return credentialName.test(name);
}

/** For names that users and services choose. */
const usualNaming: Naming = (name) => (isCredentialName(name) ? 'secret' : 'plain');

/** Whether it is a key itself, and not the path of one. */
export function isKeyText(text: string): boolean {
  return /-----BEGIN |PuTTY-User-Key-File|\n/.test(text.trim()) || text.length > 255;
}

/** Conceals credentials by their names, at any depth. In a map, each member's own name counts. */
export function concealCredentials(value: Value, name?: string, naming?: Naming): Value;
export function concealCredentials(value: Expression, name?: string, naming?: Naming): Expression;
export function concealCredentials(whole: Expression, top = '', naming = usualNaming): Expression {
  const visit = (value: Expression, name: string, parent: string): Expression => {
    const role = naming(name, parent, value);
    if (role === 'foreign') return value;
    if (isExpressionMap(value)) {
      return mapMembers<Expression, Expression>(value, (it, key) => visit(it, key, name));
    }
    if (!hasParts(value)) return isHidden(role, value) ? concealExpression(value) : value;
    if (value instanceof Call && value.name === 'input') {
      const [label = null, content = null] = value.args;
      return new Call('input', [label, visit(content, name, parent)], value.locate);
    }
    return mapOperands(value, (part) => visit(part, name, parent));
  };
  return visit(whole, top, '');
}

function hasParts(value: Expression): boolean {
  const inner = unlabelled(value);
  const isMerge = inner instanceof Call && inner.name === 'merge';
  return isMerge || isExpressionMap(inner) || isExpressionList(inner);
}

function isHidden(role: Role, value: Expression): boolean {
  if (role === 'plain') return false;
  const folded = fold(value);
  if (!isConstant(folded)) return true;
  const known = reveal(folded).value;
  if (known === null || known === '' || typeof meaningOf(known) === 'boolean') return false;
  return role !== 'key' || typeof known !== 'string' || isKeyText(known);
}

/** The concealed parts, for `Task.sensitive`. Each keeps the label of the input that it came in. */
export function concealedIn(expression: Expression): Expression[] {
  if (expression instanceof Secret) return [expression];
  if (expression instanceof Call && expression.name === 'conceal') return [expression];
  const parts = operandsOf(expression).flatMap(concealedIn);
  const [label] = expression instanceof Call && expression.name === 'input' ? expression.args : [];
  return typeof label === 'string' ? parts.map((part) => fromInput(label, part)) : parts;
}
