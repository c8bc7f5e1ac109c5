import { member } from '../../../model/value.js';
import { snakeCased } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { peek } from '../../written/preview.js';
import { attachable, joinsForeignVpc, vpcToAttach } from './attachable.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

export const gateways: AwsTypes = {
  'ec2.InternetGateway': attachable(
    {
      resource: 'aws_internet_gateway',
      tested: 'applied',
      notes: 'An external one must already be attached to an external Vpc that it is related to.',
      fields: {},
      tags: 'internet-gateway',
      lookUp: 'internet_gateway_id',
      attributes: (main) => ({
        create_response: { InternetGatewayId: main('id'), OwnerId: main('owner_id') },
      }),
    },
    (node, id) => {
      const vpc = vpcToAttach(node);
      if (vpc === null) return;
      if (joinsForeignVpc(node)) {
        const filter = [{ name: 'attachment.vpc-id', values: [vpc] }];
        node.lookUp(
          'aws_internet_gateway',
          { internet_gateway_id: id, filter },
          { part: 'attached' },
        );
        return;
      }
      node.resource(
        'aws_internet_gateway_attachment',
        { internet_gateway_id: id, vpc_id: vpc },
        { importId: byInputs(':', 'internet_gateway_id', 'vpc_id') },
      );
    },
  ),

  'ec2.NATGateway': regular({
    resource: 'aws_nat_gateway',
    tested: 'applied',
    notes:
      'Without a ConnectivityType it is public, and takes the address of its ElasticIP target.',
    fields: {
      ...snakeCased('SubnetId AllocationId ConnectivityType SecondaryAllocationIds'),
      ...snakeCased('SecondaryPrivateIpAddresses SecondaryPrivateIpAddressCount'),
      PrivateIpAddress: 'private_ip',
      ClientToken: { ignored: 'The provider makes its own.' },
    },
    implied: { subnet_id: 'ec2.Subnet' },
    tags: 'natgateway',
    arn: null,
    lookUp: 'id',
    inputs(node, inputs) {
      if (peek(member(inputs, 'connectivity_type') ?? null) === 'private') return inputs;
      return { allocation_id: implied(node, 'ec2.ElasticIP', 'allocation_id'), ...inputs };
    },
    attributes: (main) => ({
      allocation_id: main('allocation_id'),
      create_response: {
        NatGatewayId: main('id'),
        SubnetId: main('subnet_id'),
        ConnectivityType: main('connectivity_type'),
        NatGatewayAddresses: [
          {
            AllocationId: main('allocation_id'),
            NetworkInterfaceId: main('network_interface_id'),
            PrivateIp: main('private_ip'),
            PublicIp: main('public_ip'),
          },
        ],
      },
    }),
  }),
};
