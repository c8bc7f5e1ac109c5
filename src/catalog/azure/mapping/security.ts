import { snakeCased } from '../../cloud/field-table.js';
import { inlineParts, listOf, type PartType } from './inline-parts.js';
import { regular, type AzureTypes } from './regular.js';
import { oneOf } from './spelling.js';
import { attachToSubnets } from './subnet-links.js';

const rule: PartType = {
  resource: 'azurerm_network_security_rule',
  within: {
    parent: {
      relationship: 'contained_in_network_security_group',
      property: 'network_security_group_name',
      source: 'azurerm_network_security_group',
    },
    by: 'network_security_group_name',
    segment: 'securityRules',
  },
  fields: {
    ...snakeCased(
      'description priority sourcePortRange sourcePortRanges destinationPortRange destinationPortRanges',
      'sourceAddressPrefix sourceAddressPrefixes destinationAddressPrefix destinationAddressPrefixes',
    ),
    protocol: oneOf('protocol', 'Tcp Udp Icmp Esp Ah'),
    access: oneOf('access', 'Allow Deny'),
    direction: oneOf('direction', 'Inbound Outbound'),
  },
  attributes: (main) => ({ network_security_group: main('network_security_group_name') }),
};

export const security: AzureTypes = {
  'network.NetworkSecurityGroup': regular({
    resource: 'azurerm_network_security_group',
    notes: 'Each of its securityRules is a resource of its own, known by its name.',
    lookUp: 'name',
    fields: {},
    furtherFields: { securityRules: listOf(rule) },
    companions: (node, main) => void inlineParts(node, main, 'securityRules', rule),
    links: (node, id) => attachToSubnets(node, 'network_security_group', id),
  }),
  'network.NetworkSecurityRule': regular(rule),
};
