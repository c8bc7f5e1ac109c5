import { isTemplate, keyVariables, passwordVariables } from '../../model/ansible.js';
import { concealCredentials, type Naming } from '../../model/credentials.js';
import {
  Call,
  concealExpression,
  operandsOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { isMarked } from '../../model/secret.js';
import { mapMembers } from '../../model/value.js';
import { peek, preview } from '../written/preview.js';
import { separateCredentials, type Separated } from '../logins.js';

const credentialVariable = /KEY|SECRET|TOKEN|PASSWORD|CREDENTIAL/i;

/** What only lets Ansible in: a host's keys and passwords, and secrets for a cloud. */
const naming: Naming = (name, parent, value) => {
  if (parent === 'ansible_env_vars') {
    return credentialVariable.test(name) && isMarked(preview(value)) ? 'secret' : 'plain';
  }
  if (passwordVariables.includes(name)) return isReference(value) ? 'plain' : 'secret';
  const isKey =
    keyVariables.includes(name) || (parent === 'options_config' && name === 'private_key');
  return isKey ? 'key' : 'plain';
};

/** Takes out the credentials, and conceals them. */
export function credentialsApart(map: ExpressionMap): Separated {
  const { rest, credentials } = separateCredentials(map, naming);
  return {
    rest,
    credentials: mapMembers(credentials, (it, name) => concealCredentials(it, name, naming)),
  };
}

/** In INI or YAML. The groups are the value: in either kind of quotes, or bare. */
const assignment = new RegExp(
  String.raw`\b(?:${passwordVariables.join('|')})["']?[ \t]*[=:][ \t]*(?:"([^"\n]*)|'([^'\n]*)|(\{\{|\S*))`,
  'g',
);

function valuesAssigned(text: Expression): string[] {
  const known = peek(text);
  if (typeof known !== 'string') return [];
  return [...known.matchAll(assignment)]
    .map(([, double, single, bare]) => double ?? single ?? bare ?? '')
    .filter((value) => !value.startsWith('{{'));
}

/** Conceals an inventory's text if it sets passwords, and gives those, for logs to leave out. */
export function withPasswordsConcealed(text: Expression): {
  text: Expression;
  passwords: Expression[];
} {
  const isJoined = text instanceof Call && text.name === 'concat';
  const pieces = isJoined ? operandsOf(text).flat() : [text];
  const assigned = pieces.map(valuesAssigned);
  const passwords = pieces.flatMap((piece, index) => [
    ...(assigned[index - 1]?.at(-1) === '' ? [piece] : []),
    ...(assigned[index] ?? []).filter((value) => value !== ''),
  ]);
  return {
    text: passwords.length > 0 && !isMarked(preview(text)) ? concealExpression(text) : text,
    passwords: passwords.map(concealExpression),
  };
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
