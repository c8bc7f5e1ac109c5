import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { linksTo } from './node.js';

export const routeFields: FieldTable = { destination: 'destination_cidr', nexthop: 'next_hop' };

export const routeTable: SchemaTable = {
  type: 'openstack_networking_router_route_v2',
  fields: { ...routeFields, router_id: 'router_id' },
};

export const routerInterfaceTable: SchemaTable = {
  type: 'openstack_networking_router_interface_v2',
  fields: snakeCased('router_id subnet_id port_id'),
};

/** An interface goes by its port, which for a subnet is the router's at the gateway's address. */
const byPort: ImportId = async ({ inputs, lookUp }) => {
  const { port_id = null, subnet_id = null, router_id = null } = inputs;
  if (port_id !== null) return port_id;
  const { gateway_ip = null } = await lookUp('openstack_networking_subnet_v2', { subnet_id });
  const question = { device_id: router_id, fixed_ip: gateway_ip };
  return (await lookUp('openstack_networking_port_v2', question))['id'] ?? null;
};

/** Adds an interface for each router that a subnet or a port is connected to. */
export function joinRouters(node: CloudNode, end: 'subnet_id' | 'port_id', id: Expression): void {
  const links = linksTo(
    node,
    'Router',
    ['add_interface_to_router', 'connect_subnet'],
    ['remove_interface_from_router', 'disconnect_subnet'],
  );
  for (const { target, inputs, isGiven } of links) {
    const ends = { router_id: target.attribute('id'), [end]: inputs.take(end) ?? id };
    if (isGiven) continue;
    node.resource(routerInterfaceTable.type, ends, { part: target.key, importId: byPort });
  }
}

const byRoute: ImportId = ({ inputs: { router_id, destination_cidr, next_hop } }) =>
  [router_id, 'route', destination_cidr, next_hop].map((it) => pythonText(it ?? '')).join('-');

export function addRoutes(node: CloudNode, router_id: Expression, routes: readonly Fields[]): void {
  const items = routes.map((route) => ({ router_id, ...translate(route, routeFields) }));
  node.resources(routeTable.type, items, { importId: byRoute });
}
