import { afterAll, beforeAll, expect, it } from 'vitest';
import { hcl, yaml } from '../support/aws-stack.mjs';
import { startMoto, type Moto } from '../support/moto.mjs';
import { comparable, OpenTofu } from '../support/opentofu.js';
import { describeWith } from '../support/programs.js';
import { actionsIn, blueprint, Project, type PlanJson } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';

/** Each moto makes up ids and addresses of its own. */
function withoutIds(text: string): string {
  return text
    .replace(/\b(vpc|subnet|sg|i|eni|vol|acl|rtb|dopt)-[0-9a-f]{8,}/g, '$1-ID')
    .replace(/key\/[0-9a-f-]{36}/g, 'key/ID')
    .replace(/\b(ip|ec2)(-\d+){4}/g, '$1-ADDRESS')
    .replace(/"(private|public)_ip":"[\d.]+"/g, '"$1_ip":"ADDRESS"');
}

describeWith(['aws', 'moto', 'tofu'], 'the AWS provider against moto', () => {
  let [cloud, twin] = [] as unknown as [Moto, Moto];
  beforeAll(async () => void ([cloud, twin] = await Promise.all([startMoto(), startMoto()])));
  afterAll(() => Promise.all([cloud.stop(), twin.stop()]));

  /** Asks the cloud itself, and not our state. */
  const call = async (
    service: string,
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
    region = 'us-east-1',
  ): Promise<string> => {
    const authorization = `AWS4-HMAC-SHA256 Credential=testing/20260101/${region}/${service}/aws4_request, SignedHeaders=host, Signature=0`;
    return (
      await fetch(cloud.url + path, { ...init, headers: { ...init.headers, authorization } })
    ).text();
  };
  const ec2 = (parameters: Record<string, string>, region?: string): Promise<string> =>
    call(
      'ec2',
      '/',
      { method: 'POST', body: new URLSearchParams({ Version: '2016-11-15', ...parameters }) },
      region,
    );
  const project = (body: string): Project => {
    const made = new Project({
      'blueprint.yaml': blueprint([`hashicorp/aws: ${JSON.stringify(cloud.settings)}`], body),
    });
    Object.assign(made.environment, cloud.environment);
    return made;
  };

  it('takes a stack through its life, and plans it as OpenTofu does', async () => {
    const ours = project(yaml);
    const settings = Object.entries(twin.settings).map(
      ([name, value]) => `${name} = ${JSON.stringify(value)}\n`,
    );
    const theirs = new OpenTofu(
      ['aws'],
      `provider "aws" {\n${settings.join('')}}\n${hcl}`,
      twin.environment,
    );
    const agreedPlan = async (): Promise<PlanJson> => {
      const [plan, expected] = await Promise.all([ours.plan('--show-sensitive'), theirs.plan()]);
      expect(comparable(plan, withoutIds)).toEqual(comparable(expected, withoutIds));
      return plan;
    };

    expect(Object.values(actionsIn((await agreedPlan()).resource_changes))).toEqual(
      Array(5).fill('create'),
    );
    await Promise.all([ours.apply(), theirs.run('apply', 'plan')]);
    const vpc = await ours.output('vpc');
    expect(await ec2({ Action: 'DescribeInstances' })).toContain(`<vpcId>${vpc}</vpcId>`);
    expect(await ours.run('plan', '--detailed-exitcode')).toMatchObject({
      code: 0,
      stdout: 'No changes.\n',
    });
    expect(pulumiFaults(await ours.must('state', 'export'))).toEqual([]);
    expect(await ours.json('output')).toMatchObject({ groups: { type: ['set', 'string'] } });

    ours.edit('blueprint.yaml', 'first', 'second');
    theirs.project.edit('main.tf', 'first', 'second');
    expect(actionsIn((await agreedPlan()).resource_changes)).toEqual({
      'aws_vpc.main': 'update',
      'aws_s3_bucket.logs': 'delete,create',
    });
    expect(await ours.apply()).toContain(
      '~ bucket: "first-logs" -> "second-logs"  # forces replacement',
    );
    expect(await ours.output('vpc')).toBe(vpc);
    expect(await ec2({ Action: 'DescribeVpcs', 'VpcId.1': vpc })).toContain(
      '<value>second</value>',
    );
    expect((await call('s3', '/')).match(/\w+-logs/g)).toEqual(['second-logs']);

    await ec2({
      Action: 'CreateTags',
      'ResourceId.1': vpc,
      'Tag.1.Key': 'Name',
      'Tag.1.Value': 'meddled',
    });
    await call('s3', '/second-logs', { method: 'DELETE' });
    const drift = await ours.run('drift', '--json', '--detailed-exitcode');
    expect(drift.code).toBe(2);
    expect(actionsIn((JSON.parse(drift.stdout) as PlanJson).resource_drift)).toEqual({
      'aws_vpc.main': 'update',
      'aws_s3_bucket.logs': 'delete',
    });
    await ours.apply();
    expect(await ec2({ Action: 'DescribeVpcs', 'VpcId.1': vpc })).toContain(
      '<value>second</value>',
    );

    ours.remove('blueprint.yaml');
    await ours.must('destroy', '--yes');
    expect(await ours.addresses()).toEqual([]);
    expect(await ec2({ Action: 'DescribeVpcs' })).not.toContain(vpc);
    expect(await call('s3', '/')).not.toContain('-logs');
  });

  it('runs two regions side by side, and moves a node whose region changes', async () => {
    const ours = project(`
node_templates:
  pick: { type: aws_ssm_parameter, properties: { name: region, type: String, insecure_value: eu-west-1 } }
  home: { type: aws_vpc, properties: { cidr_block: 10.1.0.0/16 } }
  away:
    type: aws_vpc
    provider: { region: eu-west-1, default_tags: { tags: { Source: { get_attribute: [pick, arn] } } } }
    properties: { cidr_block: 10.2.0.0/16 }
`);
    const blocks = async (region: string): Promise<string[]> => [
      ...new Set((await ec2({ Action: 'DescribeVpcs' }, region)).match(/10\.[12]\.0\.0/g)),
    ];
    await ours.apply();
    expect([await blocks('us-east-1'), await blocks('eu-west-1')]).toEqual([
      ['10.1.0.0'],
      ['10.2.0.0'],
    ]);
    expect(await ec2({ Action: 'DescribeVpcs' }, 'eu-west-1')).toContain(
      ':parameter/region</value>',
    );

    ours.edit('blueprint.yaml', 'region: eu-west-1', 'region: eu-west-2');
    expect(await ours.actions()).toEqual({ 'aws_vpc.away': 'delete,create' });
    await ours.apply();
    expect([await blocks('eu-west-1'), await blocks('eu-west-2')]).toEqual([[], ['10.2.0.0']]);
    ours.remove('blueprint.yaml');
    await ours.must('destroy', '--yes');
    expect([await blocks('us-east-1'), await blocks('eu-west-2')]).toEqual([[], []]);
  });

  it('sends a write-only value by way of a saved plan, and stores none of it', async () => {
    const ours = project(`
inputs: { password: {} }
node_templates:
  login:
    type: aws_ssm_parameter
    properties: { name: login, type: String, value_wo: { get_input: password }, value_wo_version: 1 }
`);
    const plan = await ours.must('plan', '-i', 'password=MARKER', '--out', 'saved', '--json');
    await ours.must('apply', 'saved');
    expect([plan, ours.read('saved'), ours.storedText()].join()).not.toContain('MARKER');
    const again = await ours.must('plan', '-i', 'password=OTHER', '--json', '--show-sensitive');
    expect(again).not.toContain('MARKER');
    expect(actionsIn((JSON.parse(again) as PlanJson).resource_changes)).toEqual({});
    const request = {
      method: 'POST',
      body: '{"Name":"login"}',
      headers: {
        'x-amz-target': 'AmazonSSM.GetParameter',
        'content-type': 'application/x-amz-json-1.1',
      },
    };
    expect(await call('ssm', '/', request)).toContain('"MARKER"');
  });
});
