import type { ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { joined, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { listedAttributes, scheme } from './balancer-attributes.js';
import { withRelatedIds } from './id-list.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const fields: FieldTable = {
  ...snakeCased('Name Subnets SecurityGroups IpAddressType CustomerOwnedIpv4Pool'),
  Type: 'load_balancer_type',
  Scheme: scheme,
  SubnetMappings: {
    to: 'subnet_mapping',
    fields: {
      ...snakeCased('SubnetId AllocationId'),
      PrivateIPv4Address: 'private_ipv4_address',
      IPv6Address: 'ipv6_address',
    },
  },
  Tags: tagsRule,
};

const attributeFields: FieldTable = {
  'access_logs.s3.enabled': 'access_logs.enabled',
  'access_logs.s3.bucket': 'access_logs.bucket',
  'access_logs.s3.prefix': 'access_logs.prefix',
  'connection_logs.s3.enabled': 'connection_logs.enabled',
  'connection_logs.s3.bucket': 'connection_logs.bucket',
  'connection_logs.s3.prefix': 'connection_logs.prefix',
  'client_keep_alive.seconds': 'client_keep_alive',
  'deletion_protection.enabled': 'enable_deletion_protection',
  'dns_record.client_routing_policy': 'dns_record_client_routing_policy',
  'idle_timeout.timeout_seconds': 'idle_timeout',
  'load_balancing.cross_zone.enabled': 'enable_cross_zone_load_balancing',
  'routing.http.desync_mitigation_mode': 'desync_mitigation_mode',
  'routing.http.drop_invalid_header_fields.enabled': 'drop_invalid_header_fields',
  'routing.http.preserve_host_header.enabled': 'preserve_host_header',
  'routing.http.x_amzn_tls_version_and_cipher_suite.enabled':
    'enable_tls_version_and_cipher_suite_headers',
  'routing.http.xff_client_port.enabled': 'enable_xff_client_port',
  'routing.http.xff_header_processing.mode': 'xff_header_processing_mode',
  'routing.http2.enabled': 'enable_http2',
  'waf.fail_open.enabled': 'enable_waf_fail_open',
  'zonal_shift.config.enabled': 'enable_zonal_shift',
};

/** The subnets and security groups of a balancer of either generation, listed and related. */
export function placementOf(node: CloudNode, written: ExpressionMap): ExpressionMap {
  const ids = (name: string, types: string): ExpressionMap => ({
    [name]: withRelatedIds(node, member(written, name) ?? null, types),
  });
  return {
    ...ids('subnets', 'ec2.Subnet cloudify.aws.nodes.Subnet'),
    ...ids('security_groups', 'ec2.SecurityGroup cloudify.aws.nodes.SecurityGroup'),
  };
}

/** The plugin leaves `Attributes` out of the creation, and sets them in `modify`. */
function modified(node: CloudNode): ExpressionMap {
  node.config.ignore('Attributes');
  return node
    .inputsOf('modify')
    .map((it) => (it.has('resource_config') ? it.nested('resource_config') : node.propertyConfig))
    .map((request) => listedAttributes(request, attributeFields))
    .reduce(joined, {});
}

export const loadBalancer: AwsTypes = {
  'elb.LoadBalancer': regular({
    resource: 'aws_lb',
    tested: 'applied',
    notes: '`cloudify_tagging` has no effect on the types of `elb`, as in the plugin.',
    fields,
    name: 'name',
    id: 'name',
    lookUp(node, name) {
      requireUnmodified(node, node.propertyConfig.has('Attributes'));
      return node.lookUp('aws_lb', { name });
    },
    importId: ({ property }) => property('aws_resource_arn'),
    tables: [{ type: 'aws_lb', fields: attributeFields }],
    inputs(node, written) {
      node.properties.ignore('cloudify_tagging');
      return { ...written, ...placementOf(node, written), ...modified(node) };
    },
    attributes: (main) => ({
      Name: main('name'),
      create_response: {
        LoadBalancerArn: main('arn'),
        LoadBalancerName: main('name'),
        DNSName: main('dns_name'),
        CanonicalHostedZoneId: main('zone_id'),
        VpcId: main('vpc_id'),
        Type: main('load_balancer_type'),
        SecurityGroups: main('security_groups'),
      },
    }),
  }),
};

/** The plugin would set the attributes of something external too. */
export function requireUnmodified(node: CloudNode, hasAttributes: boolean): void {
  if (!node.runs('modify') || !hasAttributes) return;
  throw node.mistake(
    'With use_external_resource, Attributes are not supported.',
    'To manage what exists, leave out use_external_resource, and import it.',
    'unsupported-field',
  );
}
