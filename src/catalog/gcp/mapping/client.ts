import { isKeyText } from '../../../model/credentials.js';
import { failure } from '../../../model/diagnostic.js';
import { fold } from '../../../model/evaluation.js';
import {
  Call,
  concealExpression,
  isExpressionMap,
  partOf,
  unlabelled,
  type Expression,
  type ExpressionMap,
} from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { mapMembers, mapOf, member } from '../../../model/value.js';
import { providerSettings } from '../../cloud/client-config.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, unsupported, type FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { opened, peek } from '../../written/preview.js';
import type { Written } from '../../written/written.js';

export const clientFields: FieldTable = {
  auth: 'credentials',
  project: 'project',
  zone: 'zone',
  region: { ignored: 'The plugin never reads it.' },
  network: { ignored: 'The types that belong to a network read it.' },
};

interface Login {
  readonly credentials: Expression;
  readonly project: Expression;
}

/** A `client_config` that has anything in it replaces the whole of `gcp_config`. */
export function clientOf({ properties }: CloudNode): Fields {
  const key = properties.has('client_config') ? 'client_config' : 'gcp_config';
  properties.ignore('client_config', 'gcp_config');
  return new Fields([properties.written(key)]);
}

/** The key's own project wins over the one beside it. Null where the provider is left to find it. */
export function projectOf(node: CloudNode): Expression {
  const client = clientOf(node);
  const own = client.has('auth') ? loginOf(authOf(node)).project : null;
  const given = client.take('project');
  return own === null || given === null ? (own ?? given) : new Call('coalesce', [own, given]);
}

export function zoneOf(node: CloudNode): Expression {
  return clientOf(node).take('zone');
}

export function regionOf(node: CloudNode): Expression {
  const zone = zoneOf(node);
  return zone === null ? null : computed((it) => pythonText(it).replace(/-[a-z]$/, ''), zone);
}

/** State keeps the way to these, so that they are made only of functions that it can store. */
export function settingsOf(node: CloudNode): ExpressionMap {
  const client = clientOf(node);
  const written = providerSettings(client, clientFields);
  const settings = {
    ...written,
    ...(client.has('auth') && { credentials: loginOf(authOf(node)).credentials }),
    project: projectOf(node),
    add_terraform_attribution_label: false,
  };
  return mapOf(Object.entries(settings).filter(([, value]) => value !== null));
}

/** Its errors point at the node, since they quote the line that they point at. */
function authOf(node: CloudNode): Written {
  return { ...clientOf(node).written('auth'), locate: () => node.instance.locate() };
}

function loginOf(auth: Written): Login {
  const members = opened(auth.value);
  if (isExpressionMap(members)) return loginOfMembers(members, auth);
  const text = peek(auth.value);
  // A path is no secret, so a key in some other encoding must not pass for one.
  const isPath = typeof text === 'string' && !text.includes('{') && !isKeyText(text);
  if (isPath) return { credentials: auth.value, project: null };
  const key = parsed(auth.value);
  if (typeof text === 'string' && !isExpressionMap(peek(key))) {
    throw failure('invalid-property', 'auth is neither JSON nor a path.', auth.locate());
  }
  return { credentials: keyText(key), project: partOf('lookup', key, ['project_id']) };
}

function loginOfMembers(members: ExpressionMap, auth: Written): Login {
  const wrapped = member(members, 'value');
  if (wrapped !== undefined) {
    if (Object.keys(members).length === 1) return loginOf({ ...auth, value: wrapped });
    throw unsupported(auth, 'Its "value" is a whole key. Take the other members out.');
  }
  const isUser = member(members, 'refresh_token') !== undefined;
  const key = {
    type: isUser ? 'authorized_user' : 'service_account',
    ...mapMembers(members, concealExpression),
  };
  return { credentials: keyText(key), project: member(members, 'project_id') ?? null };
}

function parsed(text: Expression): Expression {
  const source = unlabelled(text);
  const isSecret = source instanceof Call && source.name === 'get_secret';
  return isSecret && source.args.length === 1
    ? new Call('secret_json', [text, fold(source.args[0] ?? null)], source.locate)
    : new Call('json_or_text', [concealExpression(text)]);
}

/** The plugin takes a backslash and an `n` in a private key for the end of a line. */
function keyText(key: Expression): Expression {
  const json = new Call('python_json', [key]);
  return concealExpression(new Call('string_replace', [json, '\\\\n', '\\n']));
}
