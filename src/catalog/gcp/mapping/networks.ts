import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { valueAt } from '../../../model/path.js';
import { pythonText } from '../../../model/python-text.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { lastSegment } from '../../cloud/conversions.js';
import { snakeCased } from '../../cloud/field-table.js';
import { projectOf, regionOf } from './client.js';
import { limits } from './conversions.js';
import { gcp, gcpRelationship } from './names.js';
import { computeUrl, passOver, type GcpTypes } from './node.js';
import { placementOf } from './placement.js';
import { regular } from './regular.js';

/** The node's own `region`, or else that of its client's zone. */
export function ownRegion(node: CloudNode): Expression {
  const region = node.config.take('region');
  return region === null ? regionOf(node) : lastSegment(region);
}

function networkPath(node: CloudNode, key: string): Expression {
  const project = projectOf(node);
  if (project === null) throw node.mistake('A peering needs a project in its client_config.');
  return new Call('concat', ['projects/', project, '/global/networks/', node.config.take(key)]);
}

export const networks: GcpTypes = {
  Network: regular({
    resource: 'google_compute_network',
    collection: 'global/networks',
    description: 'Cloudify generated network',
    cleansName: true,
    fields: { auto_subnets: 'auto_create_subnetworks' },
    settings: {
      ...snakeCased('mtu enableUlaInternalIpv6 internalIpv6Range'),
      ...snakeCased('networkFirewallPolicyEnforcementOrder'),
      routingConfig: { fields: snakeCased('routingMode') },
    },
    overwritten: 'name description autoCreateSubnetworks',
    foundBy: () => ({}),
    attributes: (main) => ({ kind: 'compute#network', id: main('numeric_id') }),
  }),

  SubNetwork: regular({
    resource: 'google_compute_subnetwork',
    collection: 'regions/subnetworks',
    description: 'Cloudify generated subnetwork',
    cleansName: true,
    fields: { subnet: 'ip_cidr_range' },
    foundBy: (node) => ({ region: ownRegion(node) }),
    inputs(node, inputs) {
      const relationship = gcpRelationship('contained_in_network');
      const [network] = node.relatedBy(relationship);
      if (!network) throw node.mistake(`A subnetwork needs a relationship ${relationship}.`);
      return { ...inputs, region: ownRegion(node), network: network.attribute('selfLink') };
    },
    attributes: (main) => ({
      kind: 'compute#subnetwork',
      network: main('network'),
      region: computeUrl(main('project'), '/regions/', main('region')),
      ipCidrRange: main('ip_cidr_range'),
      gatewayAddress: main('gateway_address'),
    }),
  }),

  VPCNetworkPeering: regular({
    resource: 'google_compute_network_peering',
    creation: 'add_peering',
    deletion: 'remove_peering',
    cleansName: true,
    fields: { autoCreateRoutes: { only: [true] } },
    inputs: (node, inputs) => ({
      ...inputs,
      network: networkPath(node, 'network'),
      peer_network: networkPath(node, 'peerNetwork'),
    }),
    importId({ inputs, property }) {
      const [, project, , , network] = pythonText(valueAt(inputs, ['network']) ?? null).split('/');
      const name = property('resource_id') ?? valueAt(inputs, ['name']) ?? null;
      return `${project}/${network}/${pythonText(name)}`;
    },
  }),

  Route: regular({
    resource: 'google_compute_route',
    collection: 'global/routes',
    description: 'Cloudify generated route',
    cleansName: true,
    fields: {
      dest_range: 'dest_range',
      priority: 'priority',
      next_hop: 'next_hop_ip',
      tags: { to: 'tags', convert: limits },
    },
    inputs(node, inputs) {
      passOver(node, node.config, 'additional_settings');
      const [machine] = node.related(gcp('Instance'));
      const hop: ExpressionMap = machine
        ? { next_hop_instance: machine.attribute('selfLink') }
        : { next_hop_gateway: 'default-internet-gateway' };
      const { network } = placementOf(node);
      return { ...inputs, network, ...(!node.config.has('next_hop') && hop) };
    },
    attributes: (main) => ({ network: main('network'), destRange: main('dest_range') }),
  }),
};
