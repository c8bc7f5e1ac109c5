import { warning } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { Instance } from '../../../model/topology.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { azure, generatedName, link } from './names.js';
import type { AzureType } from './regular.js';
import { oneOf } from './spelling.js';

const fields: FieldTable = {
  privateIPAllocationMethod: oneOf('private_ip_address_allocation', 'Dynamic Static'),
  privateIPAddress: 'private_ip_address',
};

/** One address of a network card or of a load balancer. */
export interface IpConfiguration {
  readonly instance: Instance;
  readonly name: Expression;
  readonly isNamed: boolean;
  /** Its subnet, and its address there. */
  readonly inSubnet: ExpressionMap;
  readonly subnet: Neighbour | undefined;
  readonly publicAddress: Neighbour | undefined;
}

function read(node: CloudNode): IpConfiguration {
  const targetOf = (name: string): Neighbour | undefined =>
    node.relatedBy(...link(`ip_configuration_connected_to_${name}`)).at(-1);
  const name = node.properties.take('name');
  const subnet = targetOf('subnet');
  return {
    instance: node.instance,
    name: name ?? generatedName(node.instance),
    isNamed: name !== null,
    inSubnet: {
      subnet_id: subnet?.attribute('resource_id') ?? null,
      ...translate(node.config, fields),
    },
    subnet,
    publicAddress: targetOf('public_ip'),
  };
}

/** Those of a card or a balancer, which is the node itself or one of its targets. */
export function ipConfigurationsOf(
  node: CloudNode,
  kind: 'nic' | 'lb',
  carrier: CloudNode | Neighbour = node,
): IpConfiguration[] {
  return carrier
    .relatedBy(...link(`${kind}_connected_to_ip_configuration`))
    .map((target) => read(node.folded(target, ...azure('network.IPConfiguration'))));
}

/** The node's own, of which it must have one. */
export function ownIpConfigurations(node: CloudNode, kind: 'nic' | 'lb'): IpConfiguration[] {
  const found = ipConfigurationsOf(node, kind);
  if (found.length > 0) return found;
  const [relationship] = link(`${kind}_connected_to_ip_configuration`);
  throw node.mistake(`This node needs a relationship ${relationship}.`);
}

/**
 * The parts of the blocks that count only at creation. An adopted block keeps the name that the
 * plugin made up, and Azure chooses a dynamic address whichever one is asked for.
 */
export function settledIn(block: string, all: readonly IpConfiguration[]): string[] {
  return all.flatMap(({ isNamed, inSubnet }, index) => {
    const isOverruled =
      'private_ip_address' in inSubnet &&
      peek(inSubnet['private_ip_address_allocation'] ?? null) === 'Dynamic';
    const names = [...(isNamed ? [] : ['name']), ...(isOverruled ? ['private_ip_address'] : [])];
    return names.map((name) => `${block}.${index}.${name}`);
  });
}

/** The plugin writes a card or a balancer anew from its relationships, even an external one. */
export function warnOfRewriting(node: CloudNode, ...relationships: readonly string[]): void {
  const [found] = isExternal(node) ? node.relatedBy(...relationships.flatMap(link)) : [];
  if (!found) return;
  const message = 'This relationship has no effect, as the node has use_external_resource.';
  const hint = 'The plugin would change the resource to match. Make that change in Azure.';
  node.context.warn(warning('no-effect', message, { ...found.relationship.locate(), hint }));
}

export const ipConfiguration: AzureType = {
  resource: 'azurerm_network_interface',
  tested: 'planned',
  notes: 'It has no resource of its own, and is a block of the card or balancer that points at it.',
  spelling: fields,
  tables: [
    { type: 'azurerm_network_interface', fields: { all: { to: 'ip_configuration', fields } } },
    { type: 'azurerm_lb', fields: { all: { to: 'frontend_ip_configuration', fields } } },
  ],
  build(node) {
    node.properties.ignore('location', 'tags', 'resource_group_name');
    node.give({ name: read(node).name });
  },
};
