import type { Expression } from '../../../model/expression.js';
import { meaningOf } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { isEmpty, peek } from '../../written/preview.js';
import { idOf, type Finder } from './finding.js';
import { networkFinder, neutronFields } from './networks.js';
import { identityOf, implied, related, type OpenstackTypes } from './node.js';
import { regular, resourceId } from './regular.js';
import { addRoutes, routeTable } from './router-links.js';

const finder: Finder = { type: 'openstack_networking_router_v2', id: 'router_id' };

function isMadeExternal({ config }: Neighbour): boolean {
  return ['external', 'router:external', 'is_router_external'].some(
    (key) => !isEmpty(config.peek(key)) && peek(config.peek(key)) !== false,
  );
}

/** The one among its networks that leads outside. Of one that exists, only OpenStack can tell. */
function relatedGateway(node: CloudNode): Expression {
  const networks = related(node, 'Network').filter(
    (it) => isExternalTarget(it) || isMadeExternal(it),
  );
  if (networks.length === 0) return null;
  return computed(
    (...values) => {
      const [first = null, second] = values
        .slice(0, networks.length)
        .filter((_, index) => meaningOf(values[networks.length + index] ?? null) === true);
      if (second === undefined) return first;
      throw node.mistake('This router is related to more than one external network.');
    },
    ...networks.map((it) => it.attribute('id')),
    ...networks.map((it) => it.attribute('is_router_external')),
  );
}

function gatewayOf(node: CloudNode, id: Expression): Expression {
  const inner = node.config.nested('external_gateway_info').take('network_name');
  const name = node.properties.take('external_network') ?? inner;
  return idOf(node, networkFinder, name, 'gateway') ?? id ?? relatedGateway(node);
}

/** A route needs the router's interfaces, so blueprints put it on a second, external node for the router. */
function startRoutes(node: CloudNode, id: Expression): void {
  node.inputsOf('stop');
  const items = node.inputsOf('start').flatMap((inputs) => inputs.items('routes'));
  addRoutes(node, id, items);
}

export const routers: OpenstackTypes = {
  Router: regular({
    resource: finder.type,
    notes:
      'Each of the `routes` of its `start` is a resource, also on an external router. There is no manager whose external network it could default to.',
    word: 'router',
    name: 'name',
    finder,
    fields: {
      ...neutronFields,
      ...snakeCased('name distributed availability_zone_hints'),
      is_distributed: 'distributed',
      // The provider does not send a false at creation.
      admin_state_up: { only: [true] },
      is_admin_state_up: { only: [true] },
      external_gateway_info: {
        fields: {
          network_id: 'external_network_id',
          enable_snat: 'enable_snat',
          external_fixed_ips: {
            to: 'external_fixed_ip',
            fields: snakeCased('subnet_id ip_address'),
          },
        },
      },
    },
    tables: [routeTable],
    inputs(node, inputs) {
      node.properties.ignore('default_to_managers_external_network');
      const gateway = gatewayOf(node, inputs['external_network_id'] ?? null);
      return { ...inputs, external_network_id: gateway };
    },
    links: startRoutes,
  }),
};

/** Only the older spelling has this type. */
export const routes: CloudType = {
  resource: routeTable.type,
  creation: 'add_routes',
  deletion: 'delete_routes',
  tested: 'planned',
  notes: "Each route is a resource. The router's other routes stay.",
  tables: [routeTable],
  build(node) {
    const router = implied(node, 'Router') ?? idOf(node, finder, resourceId(node), 'router');
    if (router === null) throw node.mistake('Routes need a related router, or its resource_id.');
    const holder = node.config.has('routes') ? node.config : node.properties;
    node.properties.ignore('routes');
    addRoutes(node, router, holder.items('routes'));
    node.give(identityOf('routes', router));
  },
};
