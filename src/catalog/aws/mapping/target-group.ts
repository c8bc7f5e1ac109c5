import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { member, type Value } from '../../../model/value.js';
import { computed, joined, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { listedAttributes } from './balancer-attributes.js';
import { requireUnmodified } from './load-balancer.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const resource = 'aws_lb_target_group';

const fields: FieldTable = {
  ...snakeCased('Name Protocol ProtocolVersion Port VpcId TargetType IpAddressType'),
  HealthCheckEnabled: 'health_check.enabled',
  HealthCheckProtocol: 'health_check.protocol',
  HealthCheckPort: 'health_check.port',
  HealthCheckPath: 'health_check.path',
  HealthCheckIntervalSeconds: 'health_check.interval',
  HealthCheckTimeoutSeconds: 'health_check.timeout',
  HealthyThresholdCount: 'health_check.healthy_threshold',
  UnhealthyThresholdCount: 'health_check.unhealthy_threshold',
  Matcher: { fields: { HttpCode: 'health_check.matcher', GrpcCode: 'health_check.matcher' } },
  Tags: tagsRule,
};

const attributeFields: FieldTable = {
  'deregistration_delay.timeout_seconds': 'deregistration_delay',
  'deregistration_delay.connection_termination.enabled': 'connection_termination',
  'lambda.multi_value_headers.enabled': 'lambda_multi_value_headers_enabled',
  'load_balancing.algorithm.type': 'load_balancing_algorithm_type',
  'load_balancing.algorithm.anomaly_mitigation': 'load_balancing_anomaly_mitigation',
  'load_balancing.cross_zone.enabled': 'load_balancing_cross_zone_enabled',
  'preserve_client_ip.enabled': 'preserve_client_ip',
  'proxy_protocol_v2.enabled': 'proxy_protocol_v2',
  'slow_start.duration_seconds': 'slow_start',
  'stickiness.enabled': 'stickiness.enabled',
  'stickiness.type': 'stickiness.type',
  'stickiness.lb_cookie.duration_seconds': 'stickiness.cookie_duration',
  'stickiness.app_cookie.duration_seconds': 'stickiness.cookie_duration',
  'stickiness.app_cookie.cookie_name': 'stickiness.cookie_name',
};

type Kind = 'application' | 'network' | 'gateway' | 'lambda';

/** Only a group of Lambda functions has no protocol. */
function kindOf(protocol: Value): Kind {
  if (protocol === null) return 'lambda';
  if (protocol === 'GENEVE') return 'gateway';
  return protocol === 'HTTP' || protocol === 'HTTPS' ? 'application' : 'network';
}

/** What AWS takes for the unset members of a block, where the provider would take something else. */
function blockDefaults(inputs: ExpressionMap): ExpressionMap {
  const protocol = member(inputs, 'protocol') ?? null;
  const byKind = (usual: Value, others: Partial<Record<Kind, Value>>): Expression =>
    computed((it) => others[kindOf(it)] ?? usual, protocol);
  const healthCheck = {
    enabled: byKind(true, { lambda: false }),
    protocol: byKind(null, { network: 'TCP', gateway: 'TCP' }),
    port: byKind(null, { gateway: '80' }),
    interval: byKind(30, { gateway: 10, lambda: 35 }),
    healthy_threshold: 5,
    unhealthy_threshold: byKind(2, { lambda: 5 }),
  };
  const stickiness = {
    enabled: false,
    type: byKind('lb_cookie', { network: 'source_ip', gateway: 'source_ip_dest_ip_proto' }),
  };
  return {
    ...('health_check' in inputs && { health_check: healthCheck }),
    ...('stickiness' in inputs && { stickiness }),
  };
}

export const targetGroup: AwsTypes = {
  'elb.TargetGroup': regular({
    resource,
    tested: 'applied',
    fields,
    implied: { vpc_id: 'ec2.Vpc' },
    lookUp(node, arn) {
      requireUnmodified(node, node.propertyConfig.has('Attributes'));
      return node.lookUp(resource, { arn });
    },
    tables: [{ type: resource, fields: attributeFields }],
    inputs(node, written) {
      node.properties.ignore('cloudify_tagging');
      // The plugin sets them in `modify`, and takes them from the property only.
      node.config.ignore('Attributes');
      const set = node.runs('modify') ? listedAttributes(node.propertyConfig, attributeFields) : {};
      const inputs = { ...written, ...set };
      return joined(blockDefaults(inputs), inputs);
    },
  }),
};
