import type { NodeTypeDeclaration } from '../../model/library.js';
import {
  anyList,
  anyText,
  attributes,
  each,
  emptyString,
  ownProperties,
} from '../declare/properties.js';
import {
  credentials,
  external,
  named,
  prefix,
  resource,
  settings,
  type NodeTypes,
} from './resource.js';

const networkType = 'cloudify.nodes.Network';
const virtualIp = 'cloudify.nodes.VirtualIP';

function record(type: string): NodeTypeDeclaration {
  return { from: `${prefix}DNSRecord`, properties: { type: ['any', type] } };
}

export const network: NodeTypes = {
  Network: resource({
    from: networkType,
    module: 'compute.network',
    fields: { name: anyText, auto_subnets: ['any', true], ...settings },
    irregular: (tasks) => tasks('delete', ownProperties('name')),
  }),
  SubNetwork: resource({
    from: 'cloudify.nodes.Subnet',
    module: 'compute.subnetwork',
    fields: { name: anyText, ...each(emptyString, 'region subnet') },
    isValidated: true,
  }),
  VPCNetworkPeering: resource({
    from: networkType,
    module: 'compute.network',
    properties: credentials,
    fields: { ...each(anyText, 'name network peerNetwork'), autoCreateRoutes: ['any', true] },
    make: 'create=add_peering',
    irregular: (tasks) => tasks('delete=remove_peering', ownProperties('name network peerNetwork')),
  }),
  Route: resource({
    from: 'cloudify.nodes.Router',
    module: 'compute.route',
    properties: credentials,
    fields: {
      ...each(anyText, 'name next_hop'),
      dest_range: 'any',
      tags: anyList,
      priority: ['any', 1000],
      ...settings,
    },
    irregular: (tasks) => tasks('delete', attributes('SELF', 'name')),
  }),
  FirewallRule: resource({
    module: 'compute.firewall',
    fields: { name: anyText, allowed: 'any', sources: 'any', target_tags: anyList, ...settings },
  }),
  SecurityGroup: resource({
    from: 'cloudify.nodes.SecurityGroup',
    module: 'compute.security_group',
    properties: credentials,
    fields: { name: anyText, rules: anyList },
    operations: 'configure delete',
    isValidated: true,
  }),
  ExternalIP: { from: virtualIp, properties: { ...external, ip_address: emptyString } },
  GlobalAddress: resource({ from: virtualIp, module: 'compute.address', fields: named }),
  StaticIP: { from: `${prefix}GlobalAddress` },
  Address: resource({
    from: `${prefix}GlobalAddress`,
    module: 'compute.address',
    fields: { ...named, region: anyText },
  }),
  DNSZone: resource({ module: 'dns.dns', fields: { ...named, dns_name: emptyString } }),
  DNSRecord: resource({
    module: 'dns.record',
    properties: credentials,
    fields: {
      type: ['string', 'A'],
      name: emptyString,
      resources: anyList,
      ttl: ['integer', 86400],
    },
  }),
  DNSAAAARecord: record('AAAA'),
  DNSMXRecord: record('MX'),
  DNSNSRecord: record('NS'),
  DNSTXTRecord: record('TXT'),
};
