import { formatAddress } from '../../../model/address.js';
import { failure } from '../../../model/diagnostic.js';
import { isExpressionMap, Reference, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import {
  operationOrders,
  operationType,
  runtimeProperties,
} from '../../../model/script-program.js';
import { mapOf, unknown, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, unsupported } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { fileText } from '../../cloud/file-text.js';
import { inOrder } from '../../sequences.js';
import { opened } from '../../written/preview.js';
import { earlyText } from '../../written/written.js';
import { projectOf } from './client.js';
import { textsIn } from './conversions.js';
import { plugin } from './request.js';

type Item = readonly [key: string | undefined, value: Expression];

const startupKey = 'startup-script';

/** The blueprint's own items, and those that the plugin adds. */
export async function metadataOf(node: CloudNode): Promise<Expression> {
  const given = node.config.nested('additional_settings').nested('metadata').items('items');
  const project = projectOf(node);
  const items: Item[] = [
    ...given.map((it): Item => [earlyText(it.written('key')), it.take('value') ?? '']),
    ...(project === null ? [] : [['bucket', project] as const]),
    ['sshKeys', sshKeysOf(node)],
    ...(await startupScriptOf(node)),
  ];
  const named = items.flatMap(([key, value]) => (key === undefined ? [] : [[key, value] as const]));
  const twice = named.find(([key], index) => named.findIndex(([it]) => it === key) < index);
  if (twice) throw node.mistake(`The metadata of this instance has the key ${twice[0]} twice.`);
  return named.length < items.length ? unknown : mapOf(named);
}

async function startupScriptOf(node: CloudNode): Promise<Item[]> {
  const script = node.config.take('startup_script');
  if (script === null) return [];
  if (!isExpressionMap(opened(script))) return [[startupKey, script]];
  const fields = node.config.nested('startup_script');
  const key = fields.has('key') ? earlyText(fields.written('key')) : startupKey;
  const text = await scriptText(node, fields);
  return text === null ? [] : [[key, text]];
}

async function scriptText(node: CloudNode, fields: Fields): Promise<Expression> {
  if (!fields.has('type')) return fields.take('value');
  const type = fields.written('type');
  const kind = earlyText(type);
  if (kind === 'file') return fileText(node, fields.written('script'));
  if (kind === 'string' || kind === undefined) return fields.take('script');
  throw unsupported(type, 'It can only be "file" or "string".');
}

function sshKeysOf(node: CloudNode): Expression {
  const pairs = node
    .linksRunning('add_ssh_key')
    .map(({ target }) =>
      computed(keyLine, target.attribute('user'), target.attribute('gcp_public_key')),
    );
  const lines = (...keys: Value[]): Value => [...new Set(textsIn(keys))].join('\n');
  return computed(lines, scriptedKeys(node), ...pairs);
}

function keyLine(user: Value, key: Value): Value {
  const name = pythonText(user).trim();
  const [type, blob] = pythonText(key).trim().split(/\s+/);
  if (blob !== undefined) return `${name}:${type} ${blob} ${name}`;
  throw failure('invalid-property', 'The public key of a key pair is not in OpenSSH form.');
}

/** The runtime property `ssh_keys`, as the scripts that run before the creation leave it. */
function scriptedKeys({ instance, bindings }: CloudNode): Expression {
  const { install } = operationOrders;
  const creation = bindings.all.find((it) => it.task === 'create')?.name ?? 'configure';
  const hasScripts = inOrder(instance, install.slice(0, install.indexOf(creation))).some(
    ({ operation: { implementation: it } }) => it.kind !== 'plugin' || it.plugin !== plugin,
  );
  if (!hasScripts) return null;
  const scripts = formatAddress({
    mode: 'managed',
    type: operationType,
    instance: instance.address,
    part: 'before',
  });
  return new Reference(scripts, [runtimeProperties, 'ssh_keys'], 'optional');
}
