import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { mapOf } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { attachable, joinsForeignVpc, lastingChange, vpcToAttach } from './attachable.js';
import { givenId, implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { specifiedTags } from './tags.js';

/** The rules for the first or second item of `TunnelOptions`. */
function tunnelFields(number: number): FieldTable {
  const names = {
    TunnelInsideCidr: 'inside_cidr',
    TunnelInsideIpv6Cidr: 'inside_ipv6_cidr',
    PreSharedKey: 'preshared_key',
    Phase1LifetimeSeconds: 'phase1_lifetime_seconds',
    Phase2LifetimeSeconds: 'phase2_lifetime_seconds',
    RekeyMarginTimeSeconds: 'rekey_margin_time_seconds',
    RekeyFuzzPercentage: 'rekey_fuzz_percentage',
    ReplayWindowSize: 'replay_window_size',
    DPDTimeoutSeconds: 'dpd_timeout_seconds',
    DPDTimeoutAction: 'dpd_timeout_action',
    StartupAction: 'startup_action',
  };
  return mapOf(Object.entries(names).map(([key, name]) => [key, `tunnel${number}_${name}`]));
}

const tunnels = [tunnelFields(1), tunnelFields(2)];

function tunnelsOf({ config }: CloudNode): ExpressionMap {
  const options = config.nested('Options');
  const entries = options.items('TunnelOptions').flatMap((tunnel, index) => {
    const table = tunnels[index];
    if (table) return Object.entries(translate(tunnel, table));
    throw unsupported(options.written('TunnelOptions'), 'A connection has two tunnels.');
  });
  return mapOf(entries);
}

/** The provider cannot import an attachment, so a gateway that is made here names its VPC itself. */
function checkAttachment(node: CloudNode, id: Expression): void {
  const vpc = vpcToAttach(node);
  if (vpc === null) return;
  node.give({ vpc_id: vpc });
  if (!isExternal(node)) return;
  if (!joinsForeignVpc(node)) throw lastingChange(node, 'aws_vpn_gateway_attachment');
  node.lookUp('aws_vpn_gateway', { id, attached_vpc_id: vpc }, { part: 'attached' });
}

const routeFields = snakeCased('VpnConnectionId DestinationCidrBlock');

export const vpn: AwsTypes = {
  'ec2.CustomerGateway': regular({
    resource: 'aws_customer_gateway',
    tested: 'applied',
    notes: 'Without a PublicIp it takes the address of its ElasticIP target.',
    fields: {
      ...snakeCased('Type BgpAsn BgpAsnExtended CertificateArn DeviceName IpAddress'),
      PublicIp: 'ip_address',
    },
    tags: 'customer-gateway',
    lookUp: 'id',
    inputs: (node, inputs) => ({
      ip_address: implied(node, 'ec2.ElasticIP'),
      bgp_asn: node.config.has('BgpAsnExtended') ? null : 65000,
      ...inputs,
    }),
    attributes: (main) => ({
      create_response: {
        CustomerGatewayId: main('id'),
        IpAddress: main('ip_address'),
        BgpAsn: main('bgp_asn'),
      },
    }),
  }),

  'ec2.VPNGateway': attachable(
    {
      resource: 'aws_vpn_gateway',
      tested: 'applied',
      notes: 'An external one must already be attached to the external Vpc that it is related to.',
      fields: { ...snakeCased('AvailabilityZone AmazonSideAsn'), Type: { only: ['ipsec.1'] } },
      tags: 'vpn-gateway',
      lookUp: 'id',
      inputs: (node, inputs) => ({
        ...inputs,
        vpc_id: node.runs('attach') ? vpcToAttach(node) : null,
      }),
      attributes: (main) => ({
        create_response: { VpnGatewayId: main('id'), AmazonSideAsn: main('amazon_side_asn') },
      }),
    },
    checkAttachment,
  ),

  'ec2.VPNConnection': regular({
    resource: 'aws_vpn_connection',
    tested: 'applied',
    notes: 'create_response.CustomerGatewayConfiguration holds the keys, and is secret.',
    fields: {
      ...snakeCased('Type CustomerGatewayId VpnGatewayId TransitGatewayId'),
      Options: {
        fields: snakeCased(
          'StaticRoutesOnly EnableAcceleration TunnelInsideIpVersion OutsideIpAddressType',
          'LocalIpv4NetworkCidr RemoteIpv4NetworkCidr LocalIpv6NetworkCidr RemoteIpv6NetworkCidr',
          'TransportTransitGatewayAttachmentId',
        ),
      },
    },
    tables: tunnels.map((fields) => ({ type: 'aws_vpn_connection', fields })),
    inputs: (node, inputs) => ({
      ...inputs,
      ...tunnelsOf(node),
      tags: specifiedTags(node, 'vpn-connection'),
    }),
    attributes: (main) => ({
      create_response: {
        VpnConnectionId: main('id'),
        CustomerGatewayId: main('customer_gateway_id'),
        VpnGatewayId: main('vpn_gateway_id'),
        CustomerGatewayConfiguration: main('customer_gateway_configuration'),
      },
    }),
  }),

  'ec2.VPNConnectionRoute': {
    resource: 'aws_vpn_connection_route',
    tested: 'planned',
    notes: 'The provider cannot import one, so adopt leaves it to be created.',
    tables: [{ type: 'aws_vpn_connection_route', fields: routeFields }],
    build(node) {
      const given = givenId(node);
      if (isExternal(node)) return node.give({ aws_resource_id: given });
      const inputs = translate(node.config, routeFields);
      const route = node.resource('aws_vpn_connection_route', inputs, { importId: () => null });
      node.give({
        aws_resource_id: route('vpn_connection_id'),
        VPN_CONNECTION_ID: route('vpn_connection_id'),
        DESTINATION_CIDR_BLOCK: route('destination_cidr_block'),
      });
    },
  },
};
