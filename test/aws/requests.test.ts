import { expect, it } from 'vitest';
import { awsMapping } from '../../src/catalog/aws/mapping/family.js';
import { mappedResources } from '../support/cloud-nodes.js';
import { workedOut } from '../support/mapped-nodes.js';

async function resourceOf(type: string, nodes: string) {
  const all = await mappedResources('aws', [awsMapping], `node_templates:${nodes}`);
  return all.filter((it) => it.type === type);
}

it.each([
  [
    'efs.FileSystem',
    '{ Backup: True }',
    'aws_efs_backup_policy',
    { backup_policy: { status: 'ENABLED' } },
  ],
  [
    'eks.Cluster',
    '{ logging: { clusterLogging: [{ types: [audit], enabled: True }] } }',
    'aws_eks_cluster',
    { enabled_cluster_log_types: ['audit'] },
  ],
  [
    'ec2.Interface',
    '{ PrivateIpAddresses: [{ PrivateIpAddress: 10.0.0.5 }, { PrivateIpAddress: 10.0.0.6, Primary: yes }] }',
    'aws_network_interface',
    { private_ip_list: ['10.0.0.6', '10.0.0.5'] },
  ],
])('takes any spelling of true in the request of an %s', async (type, kwargs, resource, inputs) => {
  const [found] = await resourceOf(
    resource,
    `
  node: { type: cloudify.nodes.aws.${type}, properties: { resource_config: { kwargs: ${kwargs} } } }`,
  );
  expect(workedOut(found?.inputs ?? null)).toMatchObject(inputs);
});

it("calls a function with its node's own provider settings", async () => {
  const [call] = await resourceOf(
    'aws_lambda_invocation',
    `
  function:
    type: cloudify.nodes.aws.lambda.Function
    provider: { profile: staging }
    properties:
      client_config: { region_name: eu-west-1 }
      resource_config: { FunctionName: f, Runtime: python3.12, Handler: f.run, Code: { S3Bucket: b, S3Key: k } }
  call:
    type: cloudify.nodes.aws.lambda.Invoke
    relationships: [{ type: cloudify.relationships.aws.lambda.invoke.connected_to, target: function }]`,
  );
  expect(call?.connection.settings).toEqual({ region: 'eu-west-1', profile: 'staging' });
});

it('associates a route table once with a subnet that it has two relationships to', async () => {
  const associations = await resourceOf(
    'aws_route_table_association',
    `
  subnet: { type: cloudify.nodes.aws.ec2.Subnet }
  table:
    type: cloudify.nodes.aws.ec2.RouteTable
    relationships:
      - { type: cloudify.relationships.depends_on, target: subnet }
      - { type: cloudify.relationships.connected_to, target: subnet }`,
  );
  expect(associations.map(({ part }) => part)).toEqual(['subnet']);
});
