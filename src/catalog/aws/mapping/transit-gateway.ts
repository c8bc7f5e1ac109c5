import { formatInstance } from '../../../model/address.js';
import { Call, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { mapOf, member } from '../../../model/value.js';
import { ownerOf } from '../../cloud/attribute-owner.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { byInputs } from '../../cloud/import-ids.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal } from '../../cloud/ownership.js';
import { sourcesOf } from '../../cloud/sources.js';
import { attachable } from './attachable.js';
import { aws, givenId, implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

const marking = 'cloudify.relationships.aws.ec2.subnet_connected_to_vpc';

const attachmentId: ImportId = ({ property, inputs }) =>
  property(
    'TransitGatewayVpcAttachments',
    pythonText(member(inputs, 'vpc_id') ?? null),
    'TransitGatewayVpcAttachment',
    'TransitGatewayAttachmentId',
  );

function markedSubnets(node: CloudNode, vpc: Neighbour): Expression[] {
  const text = formatInstance(vpc.instance.address);
  const subnets = sourcesOf(vpc.instance, node.context.instances).filter(({ relationships }) =>
    relationships.some((it) => it.target === text && it.hierarchy.includes(marking)),
  );
  if (subnets.length > 0) {
    return subnets.map(
      (it) => new Call('attribute', [formatInstance(it.address), 'aws_resource_id']),
    );
  }
  throw node.mistake(
    `The attachment to ${text} has no subnets.`,
    `Relate a Subnet to that Vpc by ${marking}.`,
  );
}

/** An id among the relationship's inputs. By default they only point at its two ends. */
function idOf(node: CloudNode, inputs: Fields, key: string, end: Expression): Expression {
  const written = inputs.take(key);
  return written === null || ownerOf(node, written) === ownerOf(node, end) ? end : written;
}

function attachVpcs(node: CloudNode): void {
  const links = node.linksRunning('request_vpc_attachment', 'delete_vpc_attachment');
  const ids = links.map(({ target, inputs }) => {
    // The relationship declares these, but the plugin sends none of them.
    inputs.ignore('SubnetIds', 'Options', 'TagSpecifications');
    for (const undoing of node.bindings.claim(['delete_vpc_attachment'], target.relationship)) {
      undoing.inputs.ignore('transit_gateway_attachment_id');
    }
    const attachment = node.resource(
      'aws_ec2_transit_gateway_vpc_attachment',
      {
        transit_gateway_id: inputs.take('transit_gateway_id'),
        vpc_id: idOf(node, inputs, 'vpc_id', target.attribute('aws_resource_id')),
        subnet_ids: inputs.take('subnet_ids') ?? markedSubnets(node, target),
      },
      { part: target.key, importId: attachmentId },
    );
    return [target.key, attachment('id')] as const;
  });
  node.give({ attachment_ids: mapOf(ids) });
}

/** That of the route's Vpc to the gateway of its table. */
function impliedAttachment(node: CloudNode): Expression {
  const [vpc] = node.related(aws('ec2.Vpc'));
  const [table] = node.related(aws('ec2.TransitGatewayRouteTable'));
  const [gateway] = table?.related(aws('ec2.TransitGateway')) ?? [];
  if (vpc && gateway) return gateway.attribute('attachment_ids', vpc.key);
  throw node.mistake(
    'This route has no attachment to lead to.',
    "Give a TransitGatewayAttachmentId, or relate it to a Vpc that its table's gateway is attached to.",
  );
}

const gateway = regular({
  resource: 'aws_ec2_transit_gateway',
  tested: 'applied',
  notes:
    'The ids of its attachments are in attachment_ids, by the name of the Vpc node, and not in TransitGatewayVpcAttachments.',
  fields: {
    Description: 'description',
    Options: {
      fields: snakeCased(
        'AmazonSideAsn AutoAcceptSharedAttachments DefaultRouteTableAssociation DnsSupport',
        'DefaultRouteTablePropagation VpnEcmpSupport MulticastSupport TransitGatewayCidrBlocks',
        'SecurityGroupReferencingSupport',
      ),
    },
  },
  tags: 'transit-gateway',
  lookUp: 'id',
  attributes: (main) => ({
    create_response: {
      TransitGatewayId: main('id'),
      TransitGatewayArn: main('arn'),
      Options: {
        AssociationDefaultRouteTableId: main('association_default_route_table_id'),
        PropagationDefaultRouteTableId: main('propagation_default_route_table_id'),
      },
    },
  }),
});

const routeFields = snakeCased('DestinationCidrBlock TransitGatewayRouteTableId');

export const transit: AwsTypes = {
  'ec2.TransitGateway': {
    ...gateway,
    async build(node) {
      await gateway.build(node);
      attachVpcs(node);
    },
  },

  'ec2.TransitGatewayRouteTable': attachable(
    {
      resource: 'aws_ec2_transit_gateway_route_table',
      tested: 'applied',
      notes: 'As with the plugin, no attachment is associated with it.',
      fields: snakeCased('TransitGatewayId'),
      implied: { transit_gateway_id: 'ec2.TransitGateway' },
      tags: 'transit-gateway-route-table',
      lookUp: 'id',
      attributes: (main) => ({ create_response: { TransitGatewayRouteTableId: main('id') } }),
    },
    // The plugin's `attach` returns as soon as it finds that the table exists.
    () => {},
  ),

  'ec2.TransitGatewayRoute': {
    resource: 'aws_ec2_transit_gateway_route',
    tested: 'applied',
    tables: [{ type: 'aws_ec2_transit_gateway_route', fields: routeFields }],
    build(node) {
      givenId(node);
      if (isExternal(node)) return;
      const inputs = {
        transit_gateway_route_table_id: implied(node, 'ec2.TransitGatewayRouteTable'),
        transit_gateway_attachment_id:
          node.config.take('TransitGatewayAttachmentId') ?? impliedAttachment(node),
        ...translate(node.config, routeFields),
      };
      const importId = byInputs('_', 'transit_gateway_route_table_id', 'destination_cidr_block');
      node.resource('aws_ec2_transit_gateway_route', inputs, { importId });
    },
  },
};
