import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, member, type Value } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { computed, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';
import { modifications } from './modifications.js';
import { aws, type AwsTypes } from './node.js';
import { regular } from './regular.js';

const subnetAttributes: FieldTable = {
  MapPublicIpOnLaunch: { fields: { Value: 'map_public_ip_on_launch' } },
  AssignIpv6AddressOnCreation: { fields: { Value: 'assign_ipv6_address_on_creation' } },
  EnableDns64: { fields: { Value: 'enable_dns64' } },
  EnableResourceNameDnsARecordOnLaunch: {
    fields: { Value: 'enable_resource_name_dns_a_record_on_launch' },
  },
  EnableResourceNameDnsAAAARecordOnLaunch: {
    fields: { Value: 'enable_resource_name_dns_aaaa_record_on_launch' },
  },
  PrivateDnsHostnameTypeOnLaunch: 'private_dns_hostname_type_on_launch',
};

/** AWS turns these on in a subnet with only IPv6, and the provider would turn them off. */
const nativeDefaults = {
  assign_ipv6_address_on_creation: true,
  enable_resource_name_dns_aaaa_record_on_launch: true,
};

/** The plugin makes any IPv6 block a /64, so that a blueprint can pass the VPC's own. */
function firstSubnetOf(block: Value): Value {
  return block ? pythonText(block).replace(/\/\d+$/, '/64') : null;
}

function addressing(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  if (peek(member(inputs, 'ipv6_native') ?? null) === true) {
    return { ...nativeDefaults, cidr_block: null };
  }
  if (member(inputs, 'cidr_block') !== undefined) return {};
  const [vpc] = node.related(aws('ec2.Vpc'));
  return { cidr_block: vpc?.attribute('create_response', 'CidrBlock') ?? null };
}

/** With `use_available_zones`, a zone that the region lacks gives way to one that no related subnet has. */
function zoneOf(node: CloudNode, wanted: Expression): Expression {
  const mayMove = earlyBoolean(node.properties.written('use_available_zones'));
  if (!mayMove || wanted === null) return wanted;
  const zones = node.lookUp('aws_availability_zones', { state: 'available' }, { isPinned: true });
  const taken = node
    .related(aws('ec2.Subnet'))
    .map((it) => it.attribute('create_response', 'AvailabilityZone'));
  return computed(chooseZone, wanted, zones('names'), ...taken);
}

function chooseZone(wanted: Value, zones: Value, ...taken: Value[]): Value {
  if (!isList(zones) || zones.includes(wanted)) return wanted;
  return zones.find((zone) => !taken.includes(zone)) ?? wanted;
}

function described(main: Handle): ExpressionMap {
  return {
    SubnetId: main('id'),
    SubnetArn: main('arn'),
    VpcId: main('vpc_id'),
    OwnerId: main('owner_id'),
    CidrBlock: main('cidr_block'),
    AvailabilityZone: main('availability_zone'),
    AvailabilityZoneId: main('availability_zone_id'),
    Ipv6CidrBlockAssociationSet: [{ Ipv6CidrBlock: main('ipv6_cidr_block') }],
  };
}

const plain = regular({
  resource: 'aws_subnet',
  // They only mark the subnet for a transit gateway's attachment.
  idleTasks: 'set_subnet unset_subnet',
  tested: 'applied',
  notes:
    'use_available_zones replaces a zone that the region does not offer, but not one that lacks capacity. Deleting it does not delete the interfaces that others have made in it.',
  fields: {
    ...snakeCased('VpcId CidrBlock AvailabilityZone AvailabilityZoneId OutpostArn Ipv6Native'),
    Ipv6CidrBlock: converted('ipv6_cidr_block', firstSubnetOf),
  },
  implied: { vpc_id: 'ec2.Vpc' },
  tags: 'subnet',
  lookUp: 'id',
  tables: [{ type: 'aws_subnet', fields: subnetAttributes }],
  inputs: (node, inputs) => ({
    ...inputs,
    ...addressing(node, inputs),
    availability_zone: zoneOf(node, member(inputs, 'availability_zone') ?? null),
    ...modifications(node, 'modify_subnet_attribute', subnetAttributes),
  }),
  attributes: (main) => ({ create_response: described(main), resource: described(main) }),
});

export const subnet: AwsTypes = {
  'ec2.Subnet': plain,
};
