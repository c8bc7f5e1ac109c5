import type { NodeTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { each, off } from '../declare/properties.js';
import { under } from '../declare/spellings.js';
import { area, dataPrefix, grouped, resource, resourceTasks } from './resource.js';

function config(name: string): PropertyDeclarations {
  return { resource_config: `${dataPrefix}network.${name}Config?` };
}

function networkType(
  module: string,
  properties: PropertyDeclarations,
  bindings = 'create delete',
): NodeTypeDeclaration {
  return resource(
    { ...grouped('2016-09-01'), ...properties },
    resourceTasks(`network.${module}`)(bindings),
  );
}

function balancerPart(noun: string, properties: PropertyDeclarations = {}): NodeTypeDeclaration {
  return networkType(
    'loadbalancer',
    { load_balancer_name: 'string?', ...properties },
    `create=create_${noun} delete=delete_${noun}`,
  );
}

const nodeTypes = {
  VirtualNetwork: networkType('virtualnetwork', config('VirtualNetwork')),
  Subnet: networkType('subnet', { ...config('Subnet'), virtual_network_name: 'string?' }),
  NetworkSecurityGroup: networkType('networksecuritygroup', config('NetworkSecurityGroup')),
  NetworkSecurityRule: networkType('networksecurityrule', {
    ...config('NetworkSecurityRule'),
    network_security_group_name: 'string?',
  }),
  RouteTable: networkType('routetable', config('RouteTable')),
  Route: networkType('route', { ...config('Route'), route_table_name: 'string?' }),
  NetworkInterfaceCard: networkType(
    'networkinterfacecard',
    { ...config('NetworkInterfaceCard'), primary: ['any', false] },
    'create configure start delete',
  ),
  IPConfiguration: networkType(
    'ipconfiguration',
    { resource_config: `${dataPrefix}network.IPConfigurationConfig` },
    '',
  ),
  PublicIPAddress: networkType('publicipaddress', config('PublicIPAddress'), 'create start delete'),
  LoadBalancer: networkType('loadbalancer', config('LoadBalancer'), 'create configure delete'),
  'LoadBalancer.BackendAddressPool': balancerPart('backend_pool'),
  'LoadBalancer.Probe': balancerPart('probe', config('LoadBalancerProbe')),
  'LoadBalancer.Rule': balancerPart('rule', config('LoadBalancerRule')),
  'LoadBalancer.IncomingNATRule': balancerPart(
    'incoming_nat_rule',
    config('LoadBalancerIncomingNATRule'),
  ),
};

const forwarding: PropertyDeclarations = {
  protocol: ['string', 'Tcp'],
  ...each('integer', 'frontendPort backendPort'),
};

const dataTypes = under<PropertyDeclarations>('network.', {
  VirtualNetworkConfig: {
    addressSpace: ['any', { addressPrefixes: ['10.10.0.0/16', '172.16.0.0/16'] }],
    ...each('any?', 'dhcpOptions subnets'),
  },
  SubnetConfig: each('any?', 'addressPrefix networkSecurityGroup routeTable'),
  NetworkSecurityGroupConfig: { securityRules: 'any?' },
  NetworkSecurityRuleConfig: {
    ...each('string', 'protocol access direction sourceAddressPrefix destinationAddressPrefix'),
    ...each('string?', 'description sourcePortRange destinationPortRange'),
    priority: 'integer',
  },
  RouteTableConfig: { routes: 'any?' },
  RouteConfig: { addressPrefix: 'string', nextHopType: 'string', nextHopIpAddress: 'string?' },
  NetworkInterfaceCardConfig: each('any?', 'networkSecurityGroups ipConfigurations dnsSettings'),
  IPConfigurationConfig: { privateIPAllocationMethod: 'string', privateIPAddress: 'string?' },
  PublicIPAddressConfig: {
    publicIPAllocationMethod: 'string',
    idleTimeoutInMinutes: 'integer?',
    ...each('string?', 'domainNameLabel reverseFqdn'),
  },
  LoadBalancerConfig: each(
    'any?',
    'frontendIPConfigurations backendAddressPools loadBalancingRules probes inboundNatRules',
  ),
  LoadBalancerProbeConfig: {
    protocol: ['string', 'Tcp'],
    port: 'integer',
    requestPath: 'string?',
    intervalInSeconds: ['integer', 5],
    numberOfProbes: ['integer', 16],
  },
  LoadBalancerRuleConfig: {
    ...forwarding,
    enableFloatingIP: off,
    idleTimeoutInMinutes: ['integer', 5],
    loadDistribution: ['string', 'Default'],
  },
  LoadBalancerIncomingNATRuleConfig: forwarding,
});

export const network = area(under('network.', nodeTypes), dataTypes);
