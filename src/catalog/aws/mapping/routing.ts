import type { Expression } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { distinctTargets } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { attachable, lastingChange } from './attachable.js';
import { aws, givenId, implied, type AwsTypes } from './node.js';

const routeFields: FieldTable = {
  ...snakeCased(
    'RouteTableId DestinationCidrBlock DestinationIpv6CidrBlock DestinationPrefixListId',
    'GatewayId NatGatewayId TransitGatewayId VpcPeeringConnectionId NetworkInterfaceId',
    'VpcEndpointId LocalGatewayId CarrierGatewayId CoreNetworkArn',
  ),
  EgressOnlyInternetGatewayId: 'egress_only_gateway_id',
};

const destinations = [
  'destination_cidr_block',
  'destination_ipv6_cidr_block',
  'destination_prefix_list_id',
];

function associate(node: CloudNode, id: Expression): void {
  const subnets = distinctTargets(node.related(aws('ec2.Subnet')));
  if (isExternal(node) && subnets.some(isExternalTarget)) {
    throw lastingChange(node, 'aws_route_table_association');
  }
  const associations = subnets.map((subnet) =>
    node.resource(
      'aws_route_table_association',
      { route_table_id: id, subnet_id: subnet.attribute('aws_resource_id') },
      { part: subnet.key, importId: byInputs('/', 'subnet_id', 'route_table_id') },
    ),
  );
  node.give({ association_ids: associations.map((it) => it('id')) });
}

/** A route leads to an instance by way of its primary interface. */
function interfaceOfInstance(node: CloudNode): Expression {
  if (!node.config.has('InstanceId')) return null;
  const instance = node.lookUp('aws_instance', { instance_id: node.config.take('InstanceId') });
  return instance('network_interface_id');
}

function buildRoute(node: CloudNode): void {
  givenId(node);
  if (isExternal(node)) return;
  const inputs = {
    route_table_id: implied(node, 'ec2.RouteTable'),
    gateway_id: implied(node, 'ec2.InternetGateway') ?? implied(node, 'ec2.VPNGateway'),
    nat_gateway_id: implied(node, 'ec2.NATGateway'),
    network_interface_id: interfaceOfInstance(node),
    ...translate(node.config, routeFields),
  };
  const importId = byInputs('_', 'route_table_id', ...destinations);
  const route = node.resource('aws_route', inputs, { importId });
  node.give({ routetable_id: route('route_table_id') });
  if (member(inputs, 'destination_cidr_block') !== undefined) {
    node.give({ DestinationCidrBlock: route('destination_cidr_block') });
  } else {
    node.give({ DestinationIpv6CidrBlock: route('destination_ipv6_cidr_block') });
  }
}

export const routing: AwsTypes = {
  'ec2.RouteTable': attachable(
    {
      resource: 'aws_route_table',
      tested: 'applied',
      fields: snakeCased('VpcId'),
      implied: { vpc_id: 'ec2.Vpc' },
      tags: 'route-table',
      lookUp: 'route_table_id',
      attributes: (main) => ({
        create_response: {
          RouteTableId: main('id'),
          VpcId: main('vpc_id'),
          OwnerId: main('owner_id'),
        },
      }),
    },
    associate,
  ),

  'ec2.Route': {
    resource: 'aws_route',
    tested: 'applied',
    tables: [{ type: 'aws_route', fields: routeFields }],
    build: buildRoute,
  },
};
