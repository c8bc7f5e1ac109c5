import type {
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import {
  agentConfig,
  central,
  compute,
  connectedTo,
  containedIn,
  dependsOn,
  lifecycle,
  root,
  validation,
} from '../declare/names.js';
import { onSource, onTarget, tasksOf, type Operations, type Tasks } from '../declare/operations.js';
import { anyList, anyMap, anyText, each, emptyString, off } from '../declare/properties.js';
import { derived, under } from '../declare/spellings.js';
import { dataPrefix, identity, structures } from './service.js';

const nodePrefix = 'cloudify.aws.nodes.';
const relationshipPrefix = 'cloudify.aws.relationships.';

const ec2 = (module: string): Tasks => tasksOf(`aws.cloudify_aws.ec2.${module}`);
const vpc = (module: string): Tasks => tasksOf(`aws.cloudify_aws.vpc.${module}`);

const account: PropertyDeclarations = { ...identity, aws_config: `${dataPrefix}Config?` };
const args: PropertyDeclarations = { args: anyMap };
const routes: PropertyDeclarations = { routes: anyList };

function resource(
  from: string,
  tasks: Tasks,
  operations: Operations | string,
  properties: PropertyDeclarations = {},
): NodeTypeDeclaration {
  return {
    from,
    properties: { ...account, tags: anyMap, ...properties },
    interfaces: {
      [lifecycle]: typeof operations === 'string' ? tasks(operations) : operations,
      [validation]: tasks('creation=creation_validation'),
    },
  };
}

function suffixed(noun: string): string {
  return `create=create_${noun} start=start_${noun} delete=delete_${noun}`;
}

function gateway(noun: string, properties: PropertyDeclarations): NodeTypeDeclaration {
  const interfaces = { [lifecycle]: vpc('gateway')(suffixed(noun)) };
  return { from: `${nodePrefix}Gateway`, properties, interfaces };
}

const instance = ec2('instance');
const ebs = ec2('ebs');
const eni = ec2('eni');
const routeTable = vpc('routetable');

const volume = resource(
  'cloudify.nodes.Volume',
  ebs,
  { ...ebs('create delete', args), ...ebs('start') },
  each('string', 'size zone device'),
);

const nodeTypes = under<NodeTypeDeclaration>(nodePrefix, {
  Instance: resource(
    compute,
    instance,
    {
      ...instance('create stop delete'),
      ...instance('start', {
        start_retry_interval: ['integer', 30],
        private_key_path: emptyString,
      }),
    },
    {
      ...each('string', 'image_id instance_type'),
      name: anyText,
      use_password: ['any', false],
      parameters: anyMap,
    },
  ),
  WindowsInstance: {
    from: `${nodePrefix}Instance`,
    properties: {
      use_password: ['any', true],
      os_family: ['any', 'windows'],
      agent_config: [agentConfig, { port: 5985 }],
    },
  },
  KeyPair: resource(root, ec2('keypair'), 'create delete', { private_key_path: 'string?' }),
  ElasticIP: resource('cloudify.nodes.VirtualIP', ec2('elasticip'), 'create delete', {
    domain: 'any?',
  }),
  Volume: {
    ...volume,
    interfaces: {
      ...volume.interfaces,
      'cloudify.interfaces.aws.snapshot': ebs('create=create_snapshot', args),
    },
  },
  Interface: {
    from: 'cloudify.nodes.Port',
    properties: { ...account, tags: anyMap, parameters: anyMap },
    interfaces: { [lifecycle]: { ...eni('create delete', args), ...eni('start') } },
  },
  SecurityGroup: resource(
    'cloudify.nodes.SecurityGroup',
    ec2('securitygroup'),
    'create start delete',
    {
      description: 'string?',
      rules: anyList,
    },
  ),
  SecurityGroupRule: { from: root, properties: { ...account, rule: anyList } },
  'SecurityGroupRule.Multi': {
    from: `${nodePrefix}SecurityGroupRule`,
    interfaces: {
      [lifecycle]: ec2('securitygroup')('create=create_rule delete=delete_rule', args),
    },
  },
  ElasticLoadBalancer: resource(
    'cloudify.nodes.LoadBalancer',
    ec2('elasticloadbalancer'),
    'create start delete',
    {
      elb_name: 'string',
      scheme: emptyString,
      ...each('any', 'zones listeners'),
      ...each(anyList, 'security_groups health_checks subnets complex_listeners'),
    },
  ),
  VPC: resource('cloudify.nodes.Network', vpc('vpc'), 'create=create_vpc start delete', {
    cidr_block: 'string',
    instance_tenancy: ['string', 'default'],
  }),
  Subnet: resource('cloudify.nodes.Subnet', vpc('subnet'), suffixed('subnet'), {
    cidr_block: 'string',
    availability_zone: anyText,
  }),
  Gateway: resource(root, vpc('gateway'), {}),
  InternetGateway: gateway('internet_gateway', { cidr_block: ['any', '0.0.0.0/0'] }),
  VPNGateway: gateway('vpn_gateway', { type: ['any', 'ipsec.1'], availability_zone: anyText }),
  CustomerGateway: gateway('customer_gateway', {
    type: ['any', 'ipsec.1'],
    ...each('any', 'ip_address bgp_asn'),
  }),
  ACL: resource(root, vpc('networkacl'), suffixed('network_acl'), { acl_network_entries: anyList }),
  DHCPOptions: resource(root, vpc('dhcp'), suffixed('dhcp_options'), {
    domain_name: 'any?',
    netbios_node_type: anyText,
    ...each(anyList, 'domain_name_servers ntp_servers netbios_name_servers'),
  }),
  RouteTable: resource(root, routeTable, {
    ...routeTable(suffixed('route_table')),
    ...routeTable('create=create_route_table', routes),
  }),
});

const associate = 'establish=associate unlink=disassociate';

const relationships = under(relationshipPrefix, {
  ...derived(
    connectedTo,
    'connected_to_security_group connected_to_subnet',
    'instance_connected_to_keypair instance_connected_to_subnet instance_connected_to_eni',
  ),
  ...derived(
    containedIn,
    'subnet_contained_in_vpc routetable_contained_in_vpc network_acl_contained_in_vpc',
    'security_group_contained_in_vpc instance_contained_in_subnet rule_contained_in_security_group',
  ),
  ...derived(dependsOn, 'security_group_uses_rule rule_depends_on_security_group'),
  connected_to_elastic_ip: onSource(ec2('elasticip')(associate)),
  instance_connected_to_elastic_ip: { from: `${relationshipPrefix}connected_to_elastic_ip` },
  instance_connected_to_security_group: {
    from: `${relationshipPrefix}connected_to_security_group`,
  },
  instance_connected_to_load_balancer: onSource(ec2('elasticloadbalancer')(associate)),
  volume_connected_to_instance: onSource(ebs(associate, { ...args, force: ['any', false] })),
  eni_connected_to_instance: onSource(eni(associate, args)),
  routetable_associated_with_subnet: onTarget(
    routeTable('establish=associate_route_table unlink=disassociate_route_table'),
  ),
  route_table_to_gateway: onTarget({
    ...routeTable('establish=create_route_to_gateway', { destination_cidr_block: anyText }),
    ...routeTable('unlink=delete_route_from_gateway'),
  }),
  gateway_connected_to_vpc: onTarget(
    vpc('gateway')('establish=attach_gateway unlink=detach_gateway'),
  ),
  network_acl_associated_with_subnet: onTarget(
    vpc('networkacl')('establish=associate_network_acl unlink=disassociate_network_acl'),
  ),
  route_table_of_source_vpc_connected_to_target_peer_vpc: onTarget({
    ...vpc('vpc')('preconfigure=create_vpc_peering_connection', {
      target_account_id: anyText,
      ...routes,
    }),
    ...vpc('vpc')('postconfigure=accept_vpc_peering_connection'),
    ...vpc('vpc')('unlink=delete_vpc_peering_connection'),
  }),
  dhcp_options_associated_with_vpc: onTarget(
    vpc('dhcp')('establish=associate_dhcp_options unlink=restore_dhcp_options'),
  ),
  customer_gateway_connected_to_vpn_gateway: onTarget({
    ...vpc('gateway')('establish=create_vpn_connection', routes),
    ...vpc('gateway')('unlink=delete_vpn_connection'),
  }),
});

/** The plugin before 2.0. Its types have other properties than their successors of the same name. */
export const awsVersion1: Declarations = {
  plugins: { aws: central },
  ...structures({
    Config: each(
      'string?',
      'aws_access_key_id aws_secret_access_key region',
      'ec2_region_name ec2_region_endpoint elb_region_name elb_region_endpoint',
    ),
    Route: {
      destination_cidr_block: 'string',
      ...each('string?', 'route_table_id gateway_id instance_id interface_id'),
      vpc_peering_connection_id: 'string?',
    },
    NetworkAclEntry: {
      ...each('integer', 'rule_number protocol port_range_from port_range_to'),
      ...each('string', 'rule_action cidr_block'),
      ...each('integer?', 'icmp_type icmp_code'),
      egress: off,
    },
    SecurityGroupRule: {
      ...each('string?', 'ip_protocol cidr_ip src_group_id'),
      ...each('integer?', 'from_port to_port'),
      egress: off,
    },
  }),
  nodeTypes,
  relationships,
};
