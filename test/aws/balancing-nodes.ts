import { motoImage } from '../support/moto.mjs';

/** One node's line. More properties may follow the map in `config`. */
export function node(name: string, type: string, config: string, ...targets: string[]): string {
  const links = targets.map((it) => `{ type: cloudify.relationships.depends_on, target: ${it} }`);
  const properties = `{ resource_config: ${config.replaceAll('\n', ' ')} }`;
  return `  ${name}: { type: cloudify.nodes.aws.${type}, relationships: [${links.join()}], properties: ${properties} }\n`;
}

export function templates(...nodes: readonly string[]): string {
  return `node_templates:\n${nodes.join('')}`;
}

export const network = [
  node('vpc', 'ec2.Vpc', '{ CidrBlock: 10.0.0.0/16 }'),
  node('a', 'ec2.Subnet', '{ CidrBlock: 10.0.1.0/24, AvailabilityZone: us-east-1a }', 'vpc'),
  node('b', 'ec2.Subnet', '{ CidrBlock: 10.0.2.0/24, AvailabilityZone: us-east-1b }', 'vpc'),
].join('');

export const scaling = [
  node(
    'launch',
    'autoscaling.LaunchConfiguration',
    `{ LaunchConfigurationName: launch, ImageId: ${motoImage}, InstanceType: t2.micro }`,
  ),
  node(
    'group',
    'autoscaling.Group',
    `{ AutoScalingGroupName: web, MinSize: 0, MaxSize: 4, kwargs: {
       DesiredCapacity: 1, AvailabilityZones: [us-east-1a], Tags: [{ Key: Stage, Value: one }] } }`,
    'launch',
  ),
].join('');

const web = '{ Protocol: HTTP, LoadBalancerPort: 80, InstancePort: 8080 }';

export const classic = [
  node(
    'front',
    'elb.Classic.LoadBalancer',
    `{ LoadBalancerName: front, Listeners: [${web}], kwargs: { AvailabilityZones: [us-east-1a] } }`,
  ),
  node(
    'ports',
    'elb.Classic.Listener',
    `{ Listeners: [${web}, { Protocol: TCP, LoadBalancerPort: 22, InstancePort: 2222 }] }`,
    'front',
  ),
  node(
    'check',
    'elb.Classic.HealthCheck',
    `{ LoadBalancerName: front, HealthCheck: {
       Target: "HTTP:8080/", Interval: 15, Timeout: 5, UnhealthyThreshold: 2, HealthyThreshold: 5 } }`,
    'front',
  ),
  node(
    'proxy',
    'elb.Classic.Policy',
    `{ PolicyName: proxy, PolicyTypeName: ProxyProtocolPolicyType, kwargs: {
       PolicyAttributes: [{ AttributeName: ProxyProtocol, AttributeValue: "true" }] } }`,
    'front',
  ),
].join('');

export const application = [
  node(
    'lb',
    'elb.LoadBalancer',
    `{ Name: web, kwargs: { Scheme: internal, Subnets: [{ get_attribute: [a, aws_resource_id] }],
       Attributes: [{ Key: idle_timeout.timeout_seconds, Value: "120" }] } }`,
    'a',
    'b',
  ),
  node(
    'pool',
    'elb.TargetGroup',
    `{ Name: pool, Protocol: HTTP, Port: 80, HealthCheckPort: "81", kwargs: {
       Matcher: { HttpCode: "404" }, Attributes: [{ Key: stickiness.enabled, Value: "true" }] } }`,
    'vpc',
  ),
  node(
    'http',
    'elb.Listener',
    `{ Protocol: HTTP, Port: 80, DefaultActions: [
       { Type: redirect, RedirectConfig: { Host: example.com, StatusCode: HTTP_301 } }] }`,
    'lb',
  ),
  node(
    'rule',
    'elb.Rule',
    `{ Priority: 101, Actions: [{ Type: forward, TargetGroupArn: pool }], Conditions: [
       { Field: host-header, Values: [example.com] },
       { Field: path-pattern, PathPatternConfig: { Values: [/shop] } }] }`,
    'http',
    'pool',
  ),
].join('');

export const files = [
  node('disk', 'efs.FileSystem', '{ kwargs: { Tags: [{ Key: Stage, Value: one }] } }'),
  node('label', 'efs.FileSystemTags', '{ kwargs: { Tags: [{ Key: Name, Value: x }] } }', 'disk'),
  node('mount', 'efs.MountTarget', '{}', 'disk', 'a'),
].join('');

export const events = [
  node('topic', 'SNS.Topic', '{ kwargs: { Name: news } }'),
  node(
    'tick',
    'cloudwatch.Rule',
    '{ kwargs: { Name: loses, ScheduleExpression: rate(5 minutes) } }, resource_id: tick',
  ),
  node(
    'send',
    'cloudwatch.Target',
    '{ kwargs: { Targets: [{ Id: one, Arn: topic }] } }',
    'tick',
    'topic',
  ),
].join('');
