import type { Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { byInput } from '../../cloud/import-ids.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { sourcesOf } from '../../cloud/sources.js';
import { link } from './names.js';

type Attachable = 'network_security_group' | 'route_table';

const reference = { fields: { id: 'id' } };
export const attachedFields: FieldTable = {
  networkSecurityGroup: reference,
  routeTable: reference,
};

function associate(
  node: CloudNode,
  kind: Attachable,
  { id, subnet, part }: { id: Expression; subnet: Expression; part: string },
): void {
  node.resource(
    `azurerm_subnet_${kind}_association`,
    { subnet_id: subnet, [`${kind}_id`]: id },
    { part, importId: byInput('subnet_id') },
  );
}

/** Attaches the node's security group or route table to the subnets that its relationships name. */
export function attachToSubnets(node: CloudNode, kind: Attachable, id: Expression): void {
  for (const { target } of node.linksRunning(`attach_${kind}`, `detach_${kind}`)) {
    associate(node, kind, { id, subnet: target.attribute('resource_id'), part: target.key });
  }
}

/** Attaches what a subnet's own request names. */
export function attachNamed(node: CloudNode, request: Fields, subnet: Expression, part = ''): void {
  const kinds = [
    ['networkSecurityGroup', 'network_security_group'],
    ['routeTable', 'route_table'],
  ] as const;
  for (const [key, kind] of kinds) {
    if (request.has(key))
      associate(node, kind, { id: request.nested(key).take('id'), subnet, part });
  }
}

/** Whether a subnet has a security group, or is external and so may have one. */
export function mayHaveGroup({ context }: CloudNode, subnet: Neighbour): boolean {
  const attaching = link('network_security_group_attached_to_subnet');
  const isAttached = sourcesOf(subnet.instance, context.instances)
    .flatMap(({ relationships }) => relationships)
    .some(
      ({ target, hierarchy }) =>
        target === subnet.relationship.target && attaching.some((it) => hierarchy.includes(it)),
    );
  return isAttached || subnet.config.has('networkSecurityGroup') || isExternalTarget(subnet);
}
