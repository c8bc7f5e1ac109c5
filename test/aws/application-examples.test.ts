import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Project } from '../support/project.js';
import { zipOf } from '../support/zip.js';
import { describeOnAws, region, roundTrip, runsAllExamples, type Account } from './account.js';

const inRegion = { aws_region_name: region };
const withKeys = { ...inRegion, aws_access_key_id: 'id', aws_secret_access_key: 'made-up' };

function lister(account: Account, service: string, operation: string, key: string) {
  return async (): Promise<unknown[]> =>
    (await account.call<Record<string, unknown[]>>(service, operation))[key] ?? [];
}

/** A template that takes these parameters, in moto's own S3. */
async function seedTemplate(account: Account, Bucket: string, Key: string, names: string) {
  const Body = JSON.stringify({
    Parameters: Object.fromEntries(names.split(' ').map((name) => [name, { Type: 'String' }])),
    Resources: { Topic: { Type: 'AWS::SNS::Topic', Properties: { TopicName: 'seeded' } } },
    Outputs: { Key: { Value: { Ref: 'KeyName' } } },
  });
  await account.call('s3', 'create_bucket', { Bucket });
  await account.call('s3', 'put_object', { Bucket, Key, Body });
}

/** A copy of an example, with the files that it names and that are not published with it. */
function completed(
  account: Account,
  path: string,
  inputs: object,
  files: Record<string, string>,
): Project {
  const ours = account.example(path, inputs);
  const manifest = JSON.parse(ours.read('topoplan.yaml')) as { blueprint: string };
  ours.write('topoplan.yaml', JSON.stringify({ ...manifest, blueprint: 'blueprint.yaml' }));
  ours.write('blueprint.yaml', readFileSync(manifest.blueprint, 'utf8'));
  for (const [name, text] of Object.entries(files)) ours.write(name, text);
  return ours;
}

async function plannedTypes(ours: Project): Promise<string[]> {
  return Object.keys(await ours.actions()).map((address) => address.replace(/\..*/, ''));
}

describe.runIf(runsAllExamples)("the plugin's examples", () => {
  describeOnAws(
    'of application services',
    (account) => {
      const stacks = lister(account, 'cloudformation', 'describe_stacks', 'Stacks');

      it('applies sqs', async () => {
        const ours = account.example('sqs-feature-demo/blueprint.yaml', inRegion);
        const found = await roundTrip(ours, lister(account, 'sqs', 'list_queues', 'QueueUrls'));
        expect(found).toEqual([expect.stringMatching(/\/queue_\w{6}$/)]);
      });

      it('applies sns', async () => {
        const ours = account.example('sns-feature-demo/blueprint.yaml', withKeys);
        const look = lister(account, 'sns', 'list_subscriptions', 'Subscriptions');
        expect(await roundTrip(ours, look)).toMatchObject([
          { Endpoint: 'arn:aws:sqs:us-east-1:123456789012:test-queue' },
        ]);
      });

      it('applies ecr, but for the properties on its import', async () => {
        const inputs = { registry_id: '123456789012', repo_name: 'images' };
        const ours = completed(account, 'ecr-feature-demo/blueprint.yaml', inputs, {});
        expect((await ours.run('plan')).stderr).toContain('Properties on the import');
        const text = ours
          .read('blueprint.yaml')
          .replace(/(aws-plugin):\r?\n(?: {4}.*\r?\n)+/, '$1\n');
        ours.write('blueprint.yaml', text);
        const look = lister(account, 'ecr', 'describe_repositories', 'repositories');
        expect(await roundTrip(ours, look)).toMatchObject([{ repositoryName: 'images' }]);
      });

      it('applies cloudformation', async () => {
        await seedTemplate(
          account,
          'ecosystem-tests-no-delete',
          'VPC_EC2_Instance_With_Multiple_Static_IPAddresses.yaml.txt',
          'KeyName PrimaryIPAddress SecondaryIPAddress SubnetId VpcId',
        );
        const ours = account.example('cloudformation-feature-demo/blueprint.yaml', inRegion);
        expect(await roundTrip(ours, stacks)).toHaveLength(2);
      });

      it('applies the virtual machine of a stack', async () => {
        await seedTemplate(
          account,
          'templates',
          'vm.json',
          'InstanceType KeyName VpcCIDR SubnetCIDR',
        );
        const inputs = { ...inRegion, template_url: 'https://templates.s3.amazonaws.com/vm.json' };
        const ours = account.example('virtual-machine/aws-cloudformation.yaml', inputs);
        expect(await roundTrip(ours, stacks)).toMatchObject([
          { StackName: 'Two-Tier-Sample-Stack-a' },
        ]);
      });

      it('plans lambda', async () => {
        const ours = completed(account, 'lambda-feature-demo/blueprint.yaml', inRegion, {
          'function/main.zip': '',
        });
        writeFileSync(ours.path('function/main.zip'), zipOf([{ name: 'main.py', content: '' }]));
        expect(await plannedTypes(ours)).toEqual(
          expect.arrayContaining([
            'aws_lambda_function',
            'aws_lambda_permission',
            'aws_lambda_invocation',
          ]),
        );
      });

      it('plans eks, but for the pod that it deletes while installing', async () => {
        const ours = completed(
          account,
          'eks-feature-demo/blueprint.yaml',
          { eks_cluster_name: 'main' },
          {
            'scripts/store_kube_token_and_config.py': '',
            'resources/template.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: { name: sanity }\n',
          },
        );
        const { stderr } = await ours.run('plan');
        expect(stderr.match(/^error.*/gm)).toEqual([
          expect.stringContaining('file_resource_delete'),
        ]);
        ours.write(
          'blueprint.yaml',
          ours.read('blueprint.yaml').replace(/^ {2}sanity_pod:\n(?: {4}.*\n|\n)*/m, ''),
        );
        expect(await plannedTypes(ours)).toContain('aws_eks_node_group');
      });

      const pipeline = {
        ...inRegion,
        code_pipeline_service_role: 'arn:aws:iam::123456789012:role/ship',
        artifact_store_bucket_name: 'artifacts',
        source_code_bucket: 'source',
        deployment_bucket_name: 'site',
      };
      it.each([
        ['cloudformation-feature-demo/rds-stack.yaml', inRegion, 'aws_cloudformation_stack'],
        [
          'cloudformation-feature-demo/rds-stack-variation.yaml',
          { ...inRegion, availability_zone: 'us-east-1a' },
          'aws_cloudformation_stack',
        ],
        ['ecs-feature-demo/blueprint.yaml', {}, 'aws_ecs_service'],
        [
          'cognito-feature-demo/blueprint.yaml',
          inRegion,
          'aws_cognito_identity_pool_roles_attachment',
        ],
        ['codepipeline-feature-demo/blueprint.yaml', pipeline, 'aws_codepipeline'],
        ['../.cicd/blueprint.yaml', withKeys, 'aws_instance'],
      ])('plans %s', async (path, inputs, type) => {
        expect(await plannedTypes(account.example(path, inputs))).toContain(type);
      });
    },
    { hasManagedPolicies: true },
  );
});
