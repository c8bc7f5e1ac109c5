import type { Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { snakeCased } from '../../cloud/field-table.js';
import { linksTo, type Link } from './node.js';

export const portGroupsTable: SchemaTable = {
  type: 'openstack_networking_port_secgroup_associate_v2',
  fields: snakeCased('port_id security_group_ids'),
};

/** The relationships by which a server or a port joins a security group. */
export function groupLinks(node: CloudNode): Link[] {
  const tasks = ['connect_security_group'];
  const links = linksTo(node, 'SecurityGroup', tasks, ['disconnect_security_group']);
  for (const { inputs } of links) inputs.ignore('security_group_id');
  return links;
}

/** Adds groups to a port, which keeps those that it has. */
export function joinGroups(
  node: CloudNode,
  port_id: Expression,
  security_group_ids: readonly Expression[],
  part: string,
): void {
  if (security_group_ids.length === 0) return;
  // The provider has no import for it, and to make it again does no harm.
  const options = { part, importId: () => null };
  node.resource(portGroupsTable.type, { port_id, security_group_ids }, options);
}
