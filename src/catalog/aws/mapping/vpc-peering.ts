import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { byInput } from '../../cloud/import-ids.js';
import { givenId, type AwsTypes } from './node.js';
import { regular } from './regular.js';

const sideFields: FieldTable = {
  AllowDnsResolutionFromRemoteVpc: 'allow_remote_vpc_dns_resolution',
};
const optionFields: FieldTable = {
  AccepterPeeringConnectionOptions: { to: 'accepter', fields: sideFields },
  RequesterPeeringConnectionOptions: { to: 'requester', fields: sideFields },
};

const connection = regular({
  resource: 'aws_vpc_peering_connection',
  idleTasks: 'modify',
  tested: 'applied',
  notes: 'AWS takes the options of either side only once the connection has been accepted.',
  fields: { ...snakeCased('VpcId PeerVpcId PeerOwnerId PeerRegion'), ...optionFields },
  tags: 'vpc-peering-connection',
  arn: null,
  lookUp: 'id',
  inputs(node, inputs) {
    const [later] = node.inputsOf('modify');
    return { ...inputs, ...(later && translate(later.nested('resource_config'), optionFields)) };
  },
  attributes: (main) => ({ create_response: { VpcPeeringConnectionId: main('id') } }),
});

export const peering: AwsTypes = {
  'ec2.VpcPeering': connection,

  'ec2.VpcPeeringAcceptRequest': {
    resource: 'aws_vpc_peering_connection_accepter',
    creation: 'accept',
    deletion: null,
    tested: 'applied',
    notes: 'As with the plugin, deleting it leaves the connection in place.',
    build(node) {
      const given = givenId(node);
      const accepter = node.resource(
        'aws_vpc_peering_connection_accepter',
        {
          vpc_peering_connection_id: node.config.take('VpcPeeringConnectionId') ?? given,
          auto_accept: true,
        },
        {
          importId: byInput('vpc_peering_connection_id'),
          // Within one account, the tags are those of the requesting node.
          ignoreChanges: ['tags', 'auto_accept'],
        },
      );
      node.give({ aws_resource_id: accepter('id') });
    },
  },

  'ec2.VpcPeeringRejectRequest': {
    reason: 'To reject a request is a one-off action, which leaves nothing to manage.',
    wayOut: 'Run "aws ec2 reject-vpc-peering-connection" in a script, or let the request expire.',
  },
};
