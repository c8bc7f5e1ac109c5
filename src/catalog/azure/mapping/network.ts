import { peek } from '../../written/preview.js';
import { inlineParts, listOf, type PartType } from './inline-parts.js';
import { regular, type AzureTypes } from './regular.js';
import type { Parent } from './scope.js';
import { listOfOne, oneOf } from './spelling.js';
import { attachedFields, attachNamed, attachToSubnets } from './subnet-links.js';

const inNetwork: Parent = {
  relationship: 'contained_in_virtual_network',
  property: 'virtual_network_name',
  source: 'azurerm_virtual_network',
};

const inTable: Parent = {
  relationship: 'contained_in_route_table',
  property: 'route_table_name',
  source: 'azurerm_route_table',
};

const subnet: PartType = {
  resource: 'azurerm_subnet',
  within: { parent: inNetwork, by: 'virtual_network_name', segment: 'subnets' },
  lookUp: 'name',
  fields: { addressPrefix: listOfOne('address_prefixes') },
  furtherFields: attachedFields,
  companions: (node, main) => attachNamed(node, node.config, main('id')),
  attributes: (main) => ({ virtual_network: main('virtual_network_name') }),
};

const route: PartType = {
  resource: 'azurerm_route',
  within: { parent: inTable, by: 'route_table_name', segment: 'routes' },
  fields: {
    addressPrefix: 'address_prefix',
    nextHopType: oneOf(
      'next_hop_type',
      'VirtualNetworkGateway VnetLocal Internet VirtualAppliance None',
    ),
    nextHopIpAddress: 'next_hop_in_ip_address',
  },
  attributes: (main) => ({ route_table: main('route_table_name') }),
};

const publicAddress = regular({
  resource: 'azurerm_public_ip',
  notes:
    'A new one is Standard and static, as Azure makes no more Basic or dynamic ones. ' +
    'It admits only what a security group allows. An adopted one keeps its SKU.',
  lookUp: 'name',
  defaults: { sku: 'Standard', allocation_method: 'Static' },
  fields: {
    publicIPAllocationMethod: { only: ['Static', 'static', 'Dynamic', 'dynamic'] },
    idleTimeoutInMinutes: 'idle_timeout_in_minutes',
    domainNameLabel: 'domain_name_label',
    reverseFqdn: 'reverse_fqdn',
  },
  variant(node) {
    node.inputsOf('start');
    const method = peek(node.config.take('publicIPAllocationMethod'));
    const isStatic = typeof method === 'string' && method.toLowerCase() === 'static';
    return { ignoreChanges: ['sku', ...(isStatic ? [] : ['allocation_method'])] };
  },
  attributes: (main) => ({
    public_ip_address: main('ip_address'),
    resource: {
      id: main('id'),
      name: main('name'),
      ip_address: main('ip_address'),
      dns_settings: { fqdn: main('fqdn'), domain_name_label: main('domain_name_label') },
    },
  }),
});

export const network: AzureTypes = {
  'network.VirtualNetwork': regular({
    resource: 'azurerm_virtual_network',
    lookUp: 'name',
    fields: {
      addressSpace: { fields: { addressPrefixes: 'address_space' } },
      dhcpOptions: { fields: { dnsServers: 'dns_servers' } },
    },
    furtherFields: { subnets: listOf(subnet) },
    companions(node, main) {
      for (const { item, part, handle } of inlineParts(node, main, 'subnets', subnet)) {
        attachNamed(node, item, handle('id'), part);
      }
    },
  }),
  'network.Subnet': regular(subnet),
  'network.RouteTable': regular({
    resource: 'azurerm_route_table',
    lookUp: 'name',
    fields: {},
    furtherFields: { routes: listOf(route) },
    companions: (node, main) => void inlineParts(node, main, 'routes', route),
    links: (node, id) => attachToSubnets(node, 'route_table', id),
  }),
  'network.Route': regular(route),
  'network.PublicIPAddress': publicAddress,
};
