import { expect, it } from 'vitest';
import { component } from '../composition/projects.js';
import { blueprint } from '../support/project.js';
import { describeOnAws } from './account.js';

interface Vpcs {
  Vpcs: { VpcId: string; Tags: { Key: string; Value: string }[] }[];
}

const vpc = (config: string, more = ''): string => `
resource_tags: { team: 7 }
node_templates:
  vpc:
    type: cloudify.nodes.aws.ec2.Vpc
    properties:
      client_config: { region_name: us-east-1, aws_access_key_id: id, aws_secret_access_key: typed-secret }
      resource_config: ${config}
      Tags: [{ Key: Stage, Value: one }]
${more}`;
const plain = '{ CidrBlock: 10.0.0.0/16 }';

describeOnAws('a mapped node', (account) => {
  it("takes a tag from another deployment's capability", async () => {
    const ours = account.withNodes(
      vpc(plain, `  org: ${component('org', 'id: org')}\n`).replace(
        '7',
        '{ get_capability: [org, team] }',
      ),
      {
        'org/blueprint.yaml': blueprint(
          [],
          'node_templates: { none: { type: cloudify.nodes.Root } }\ncapabilities: { team: { value: red } }\n',
        ),
      },
    );
    const [change] = (await ours.plan()).resource_changes;
    expect(change?.change.after).toMatchObject({ tags: { team: 'red' } });
  });

  it("has the plugin's tags, changes in place, and can be referred to", async () => {
    const ours = account.withNodes(
      vpc(plain, 'outputs: { id: { value: { get_attribute: [vpc, aws_resource_id] } } }'),
    );
    await ours.apply();
    const id = await ours.output('id');
    const { Vpcs } = await account.call<Vpcs>('ec2', 'describe_vpcs', { VpcIds: [id] });
    expect(
      Object.fromEntries(Vpcs.flatMap(({ Tags }) => Tags).map(({ Key, Value }) => [Key, Value])),
    ).toEqual({
      team: '7',
      Stage: 'one',
      Name: expect.stringMatching(/^vpc_vpc_\w{6}$/),
      CreatedBy: expect.stringMatching(/^default_tenant-default-vpc_\w{6}$/),
    });
    expect(ours.storedText()).not.toContain('typed-secret');
    ours.edit('blueprint.yaml', 'Value: one', 'Value: two');
    expect(await ours.actions()).toEqual({ 'aws_vpc.vpc': 'update' });
    ours.edit(
      'blueprint.yaml',
      '    properties:',
      '    lifecycle: { ignore_changes: [tags] }\n    properties:',
    );
    expect(await ours.actions()).toEqual({});

    const other = account.withNodes(`
node_templates:
  vpc: { type: cloudify.nodes.aws.ec2.Vpc, properties: { use_external_resource: true, resource_id: ${id}, resource_config: ${plain} } }
outputs: { arn: { value: { get_attribute: [vpc, aws_resource_arn] } } }`);
    await other.apply();
    expect(await other.output('arn')).toContain(`:vpc/${id}`);
    await other.must('destroy', '--yes');
    expect((await account.call<Vpcs>('ec2', 'describe_vpcs', { VpcIds: [id] })).Vpcs).toHaveLength(
      1,
    );
  });

  it('is ready in an audit that lacks the input which holds its whole configuration', async () => {
    const ours = account.withNodes(`
inputs: { config: { type: dict } }
node_templates:
  policy: { type: cloudify.nodes.aws.iam.Policy, properties: { resource_config: { get_input: config } } }
  vpc: { type: cloudify.nodes.aws.ec2.Vpc, properties: { resource_config: { get_input: config } } }`);
    const { blueprints } = await ours.json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ status: 'ready', reasons: [] }]);
  });

  it.each([
    [
      vpc('{ CidrBlock: 10.0.0.0/16, kwargs: { InstanceTenansy: x } }'),
      'resource_config.kwargs.InstanceTenansy has no mapping.',
    ],
    [
      vpc(plain, 'outputs: { a: { value: { get_attribute: [vpc, colour] } } }'),
      'The attribute colour of cloudify.nodes.aws.ec2.Vpc has no mapping.',
    ],
    [
      vpc(
        plain,
        '    interfaces: { cloudify.interfaces.lifecycle: { create: { inputs: { speed: 3 } } } }',
      ),
      'create.inputs.speed has no mapping.',
    ],
    [
      vpc(plain, '    interfaces: { cloudify.interfaces.lifecycle: { delete: {} } }'),
      'A node whose "delete" task is switched off is not supported.',
    ],
  ])('is refused where something would be dropped: %#', async (body, reason) => {
    const { blueprints } = await account
      .withNodes(body)
      .json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ status: 'unsupported', reasons: [reason] }]);
  });
});
