import type { ExpressionMap } from '../../../model/expression.js';
import type { Handle } from '../../cloud/cloud-node.js';
import { joined, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { modifications } from './modifications.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';

const vpcAttributes: FieldTable = {
  EnableDnsHostnames: { fields: { Value: 'enable_dns_hostnames' } },
  EnableDnsSupport: { fields: { Value: 'enable_dns_support' } },
  EnableNetworkAddressUsageMetrics: { fields: { Value: 'enable_network_address_usage_metrics' } },
};

function described(main: Handle): ExpressionMap {
  return {
    VpcId: main('id'),
    CidrBlock: main('cidr_block'),
    OwnerId: main('owner_id'),
    InstanceTenancy: main('instance_tenancy'),
    DhcpOptionsId: main('dhcp_options_id'),
    Ipv6CidrBlockAssociationSet: [
      { AssociationId: main('ipv6_association_id'), Ipv6CidrBlock: main('ipv6_cidr_block') },
    ],
  };
}

export const vpc: AwsTypes = {
  'ec2.Vpc': regular({
    resource: 'aws_vpc',
    tested: 'applied',
    fields: {
      ...snakeCased('CidrBlock InstanceTenancy Ipv4IpamPoolId Ipv4NetmaskLength'),
      ...snakeCased(
        'Ipv6CidrBlock Ipv6IpamPoolId Ipv6NetmaskLength Ipv6CidrBlockNetworkBorderGroup',
      ),
      AmazonProvidedIpv6CidrBlock: 'assign_generated_ipv6_cidr_block',
    },
    tags: 'vpc',
    lookUp: 'id',
    tables: [{ type: 'aws_vpc', fields: vpcAttributes }],
    inputs: (node, inputs) =>
      joined(inputs, modifications(node, 'modify_vpc_attribute', vpcAttributes)),
    notes: 'Deleting it does not delete what others have made in it.',
    attributes: (main) => ({
      main_route_table_id: main('main_route_table_id'),
      create_response: described(main),
      resource: described(main),
    }),
  }),
};
