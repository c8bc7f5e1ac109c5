import { Call, type ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { FieldTable } from '../../cloud/field-table.js';
import { isEmpty, partAt } from '../../written/preview.js';

export const clientFields: FieldTable = {
  docker_host: 'host',
  docker_rest_port: 'host',
  docker_sock_file: 'host',
};

/**
 * The engine that a node names. The plugin has no default one, and the provider's would be whichever
 * the applying machine has. `context` is empty because its default, DOCKER_CONTEXT, wins over `host`.
 */
export function settingsOf(node: CloudNode): ExpressionMap {
  const client = node.properties.nested('client_config');
  const host = client.take('docker_host');
  const port = client.take('docker_rest_port');
  const socket = client.take('docker_sock_file');
  if (host !== null && port !== null) {
    return { host: new Call('concat', ['tcp://', host, ':', port]), context: '' };
  }
  if (socket !== null) return { host: new Call('concat', ['unix://', socket]), context: '' };

  const isNamed = ['host', 'context'].some(
    (name) => !isEmpty(partAt(node.instance.providerSettings ?? null, name)),
  );
  if (isNamed || node.declared.length === 0) return { context: '' };
  throw node.mistake(
    'This node names no Docker engine.',
    'Give client_config a docker_host and a docker_rest_port, or a docker_sock_file.',
  );
}
