import { formatInstance } from '../../../model/address.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import { distinctTargets, type Neighbour } from '../../cloud/neighbour.js';
import { peek } from '../../written/preview.js';
import { clientOf } from './client.js';
import { isIdOf, ownerOfId } from './finding.js';
import { linksTo, related } from './node.js';
import { spellingsOf } from './spellings.js';

export const nicFields: FieldTable = {
  uuid: 'uuid',
  port: 'port',
  fixed_ip: 'fixed_ip_v4',
  'net-id': 'uuid',
  'port-id': 'port',
  'v4-fixed-ip': 'fixed_ip_v4',
};

/** One of a server's interfaces: a port that exists, or a network on which Nova makes one. */
export interface Nic {
  readonly block: ExpressionMap;
  readonly port: Expression;
  /** The port or the network, where that is a related node. */
  readonly target: Neighbour | undefined;
}

/** The canonical text of the node that is a port's network. */
function networkOf(node: CloudNode, port: Neighbour): string {
  const [network] = [port, ...related(port, 'Subnet')].flatMap((it) => related(it, 'Network'));
  const found =
    ownerOfId(port.config.peek('network_id')) ??
    (network && formatInstance(network.instance.address));
  if (found !== undefined) return found;
  const message = `Whether the port ${port.key} is on one of this server's networks is not clear.`;
  throw node.mistake(message, 'Relate the port to the node of its network.');
}

/** In declared order. A network that has one of the ports gets no second interface. */
export function relatedNics(node: CloudNode): Nic[] {
  for (const { inputs } of linksTo(node, 'Port', ['attach'], ['detach'])) inputs.ignore('port_id');
  const ports = related(node, 'Port');
  const targets = related(node, 'Network', 'Port').map((target) => {
    if (target.is(...spellingsOf('Port'))) return target;
    const name = formatInstance(target.instance.address);
    return ports.find((port) => networkOf(node, port) === name) ?? target;
  });
  return distinctTargets(targets).map((target): Nic => {
    const id = target.attribute('id');
    return target.is(...spellingsOf('Port'))
      ? { block: { port: id }, port: id, target }
      : { block: { uuid: id }, port: null, target };
  });
}

/** From this version of Nova's API, the plugin asks for no network where a server names none. */
const withoutNetworkSince = 2.37;

/** The provider leaves it to Nova, which puts the server on the project's only network. */
export function requireDefaultNetwork(node: CloudNode): void {
  const client = clientOf(node);
  const versions = ['compute_api_version', 'compute_default_microversion'].map((key) =>
    Number(peek(client.peek(key))),
  );
  if (!versions.some((it) => it >= withoutNetworkSince)) return;
  const message = 'The provider cannot make a server that is on no network.';
  throw node.mistake(message, 'Connect it to a network or a port.', 'unsupported-field');
}

/** Those that its settings list, and then those of its relationships. */
export function nicsOf(node: CloudNode): Nic[] {
  const others = relatedNics(node);
  const written = ['networks', 'nics']
    .flatMap((key) => node.config.items(key))
    .map((fields): Nic => {
      const block = translate(fields, nicFields);
      const port = block['port'] ?? null;
      const id = port ?? block['uuid'] ?? null;
      return {
        block,
        port,
        target: others.find((it) => it.target && isIdOf(id, it.target))?.target,
      };
    });
  return [
    ...written,
    ...others.filter(({ target }) => !written.some((it) => it.target === target)),
  ];
}
