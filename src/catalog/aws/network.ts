import type { Declarations } from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { lifecycle } from '../declare/names.js';
import { anyList, anyMap, each } from '../declare/properties.js';
import { ec2Base, tagged } from './ec2-base.js';
import {
  attached,
  checked,
  nodePrefix,
  service,
  serviceTasks,
  structures,
  usual,
  usualInputs,
  type ServiceType,
} from './service.js';

const watched = {
  from: ec2Base,
  interfaces: checked,
  irregular: (tasks) => tasks('check_drift'),
} satisfies Partial<ServiceType>;

const rules = {
  module: 'securitygroup',
  configName: 'ec2.SecurityGroupRules',
  config: { IpPermissions: anyList },
} satisfies ServiceType;

const ec2 = service('ec2', {
  Vpc: {
    ...watched,
    module: 'vpc',
    config: { CidrBlock: 'string' },
    operations: `${usual} poststart modify_vpc_attribute`,
  },
  Subnet: {
    ...watched,
    module: 'subnet',
    properties: { use_available_zones: 'boolean?' },
    config: each('string?', 'AvailabilityZone CidrBlock VpcId'),
    operations: `${usual} poststart modify_subnet_attribute`,
  },
  SecurityGroup: {
    ...watched,
    module: 'securitygroup',
    config: { GroupName: 'string', Description: 'string', VpcId: 'string?' },
    operations: '',
    irregular: (tasks) => tasks(`${usual} poststart check_drift`),
  },
  SecurityGroupRuleIngress: {
    ...rules,
    operations: '',
    irregular: (tasks) => ({
      ...tasks('start=authorize_ingress_rules poststart=poststart_authorize'),
      ...tasks('stop=revoke_ingress_rules check_drift'),
    }),
  },
  SecurityGroupRuleEgress: {
    ...rules,
    operations:
      'start=authorize_egress_rules poststart=poststart_authorize stop=revoke_egress_rules',
    irregular: watched.irregular,
  },
  Interface: {
    ...watched,
    module: 'eni',
    operations: `${attached} modify_network_interface_attribute`,
    irregular: (tasks) => tasks('poststart check_drift'),
  },
  ElasticIP: {
    module: 'elasticip',
    properties: {
      ...tagged,
      ...each(['any', false], 'use_unassociated_addresses attach_existing_address'),
    },
    config: { Domain: ['string', 'vpc'] },
    irregular: (tasks) =>
      tasks('start=attach stop=detach', { ...usualInputs, force_operation: ['any', true] }),
    interfaces: checked,
  },
  InternetGateway: {
    from: ec2Base,
    module: 'internet_gateway',
    operations: attached,
    interfaces: checked,
  },
  NATGateway: {
    from: ec2Base,
    module: 'nat_gateway',
    config: { ConnectivityType: 'string?' },
    interfaces: checked,
  },
  RouteTable: { from: ec2Base, module: 'routetable', operations: attached, interfaces: checked },
  Route: { module: 'route' },
  NetworkACL: { from: ec2Base, module: 'networkacl', operations: attached },
  NetworkAclEntry: { module: 'networkaclentry' },
  DHCPOptions: { module: 'dhcp', operations: attached },
  CustomerGateway: { from: ec2Base, module: 'customer_gateway' },
  VPNGateway: { from: ec2Base, module: 'vpn_gateway', operations: attached },
  VPNConnection: { module: 'vpn_connection' },
  VPNConnectionRoute: { module: 'vpn_connection_route' },
  TransitGateway: { from: ec2Base, module: 'transit_gateway' },
  TransitGatewayRouteTable: {
    from: ec2Base,
    module: 'transit_gateway_routetable',
    operations: attached,
  },
  TransitGatewayRoute: { module: 'transit_gateway_route' },
  VpcPeering: { from: ec2Base, module: 'vpc_peering', operations: `${usual} start=modify` },
  VpcPeeringRequest: { module: 'vpc_peering', operations: '' },
});

function peeringAnswer(name: string, task: string): Declarations {
  const tasks = serviceTasks('ec2', 'vpc_peering');
  return {
    nodeTypes: {
      [`${nodePrefix}ec2.${name}`]: {
        from: `${nodePrefix}ec2.VpcPeeringRequest`,
        interfaces: { [lifecycle]: tasks(`precreate=prepare create=${task}`, usualInputs) },
      },
    },
  };
}

export const network = combine(
  ec2,
  peeringAnswer('VpcPeeringAcceptRequest', 'accept'),
  peeringAnswer('VpcPeeringRejectRequest', 'reject'),
  structures({ 'ec2.TransitGatewayVPCAttachment.config': { kwargs: anyMap } }),
  service('route53', {
    HostedZone: {
      module: 'hosted_zone',
      irregular: (tasks) => tasks('delete', { ...usualInputs, force_delete: ['any', false] }),
    },
    RecordSet: { module: 'record_set' },
  }),
);
