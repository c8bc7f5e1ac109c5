import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import type { Finder } from './finding.js';
import { byIdWith, implied, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';
import { joinRouters, routeFields, routerInterfaceTable } from './router-links.js';

export const networkFinder: Finder = { type: 'openstack_networking_network_v2', id: 'network_id' };
export const subnetFinder: Finder = { type: 'openstack_networking_subnet_v2', id: 'subnet_id' };

/** What Neutron's resources share. The plugin's library takes its own names beside the API's. */
export const neutronFields: FieldTable = {
  ...snakeCased('description tenant_id tags'),
  project_id: 'tenant_id',
};

export const adminState: FieldTable = {
  admin_state_up: 'admin_state_up',
  is_admin_state_up: 'admin_state_up',
};

export const networks: OpenstackTypes = {
  Network: regular({
    resource: networkFinder.type,
    word: 'network',
    name: 'name',
    finder: networkFinder,
    fields: {
      ...neutronFields,
      ...adminState,
      ...snakeCased(
        'name shared external mtu dns_domain qos_policy_id port_security_enabled',
        'availability_zone_hints',
      ),
      is_shared: 'shared',
      'router:external': 'external',
      is_router_external: 'external',
      is_port_security_enabled: 'port_security_enabled',
      'provider:network_type': 'segments.network_type',
      'provider:physical_network': 'segments.physical_network',
      'provider:segmentation_id': 'segments.segmentation_id',
      provider_network_type: 'segments.network_type',
      provider_physical_network: 'segments.physical_network',
      provider_segmentation_id: 'segments.segmentation_id',
    },
    defaults: { admin_state_up: true },
    importId: byIdWith('segments'),
    attributes: (main) => ({ is_router_external: main('external') }),
  }),

  Subnet: regular({
    resource: subnetFinder.type,
    notes: 'A `gateway_ip` that is written as null means no gateway.',
    word: 'subnet',
    name: 'name',
    finder: subnetFinder,
    fields: {
      ...neutronFields,
      ...snakeCased(
        'name network_id cidr ip_version gateway_ip enable_dhcp dns_nameservers subnetpool_id',
        'ipv6_address_mode ipv6_ra_mode',
      ),
      is_dhcp_enabled: 'enable_dhcp',
      subnet_pool_id: 'subnetpool_id',
      prefixlen: 'prefix_length',
      allocation_pools: { to: 'allocation_pool', fields: snakeCased('start end') },
      host_routes: { to: 'host_routes', fields: routeFields },
    },
    tables: [routerInterfaceTable],
    importId: byIdWith('host_routes'),
    inputs: (node, inputs) => ({
      ...inputs,
      network_id: inputs['network_id'] ?? implied(node, 'Network'),
      no_gateway: node.config.isNull('gateway_ip') || null,
    }),
    links: (node, id) => joinRouters(node, 'subnet_id', id),
  }),
};
