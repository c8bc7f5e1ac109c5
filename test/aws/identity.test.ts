import { expect, it } from 'vitest';
import { describeOnAws, roundTrip } from './account.js';

interface Attached {
  AttachedManagedPolicies: { PolicyName: string }[];
}

interface Details {
  RoleDetailList: (Attached & { RoleName: string; AssumeRolePolicyDocument: object })[];
  UserDetailList: (Attached & { UserName: string })[];
  GroupDetailList: (Attached & { GroupName: string })[];
  Policies: { PolicyName: string }[];
}

const statement = '{ Effect: Allow, Action: "s3:GetObject", Resource: "*" }';
const principals = `
node_templates:
  read:
    type: cloudify.nodes.aws.iam.Policy
    properties:
      resource_id: read
      resource_config: { PolicyName: loses, PolicyDocument: { Version: 2012-10-17, Statement: [${statement}] } }
  list:
    type: cloudify.nodes.aws.iam.Policy
    properties:
      resource_config:
        PolicyName: list
        PolicyDocument: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:ListBucket", "Resource": "*"}]}'
  role:
    type: cloudify.nodes.aws.iam.Role
    properties:
      resource_id: loses
      resource_config: { RoleName: worker }
      policy_arns: [{ PolicyArn: { get_attribute: [list, aws_resource_arn] } }]
    relationships:
      - { type: cloudify.relationships.aws.iam.role.connected_to, target: read }
      - { type: cloudify.relationships.depends_on, target: list }
  inline:
    type: cloudify.nodes.aws.iam.RolePolicy
    properties: { resource_config: { PolicyName: inline, PolicyDocument: { Version: 2012-10-17, Statement: ${statement} } } }
    relationships: [{ type: cloudify.relationships.depends_on, target: role }]
  profile:
    type: cloudify.nodes.aws.iam.InstanceProfile
    properties: { resource_config: { InstanceProfileName: machines, Path: /ours/ } }
    relationships: [{ type: cloudify.relationships.depends_on, target: role }]
  group:
    type: cloudify.nodes.aws.iam.Group
    properties: { resource_config: { GroupName: staff } }
    relationships: [{ type: cloudify.relationships.aws.iam.group.connected_to, target: list }]
  user:
    type: cloudify.nodes.aws.iam.User
    properties: { resource_config: { UserName: "ann=,.@-" } }
    relationships:
      - { type: cloudify.relationships.aws.iam.user.connected_to, target: group }
      - { type: cloudify.relationships.aws.iam.user.connected_to, target: read }
  key:
    type: cloudify.nodes.aws.iam.AccessKey
    relationships: [{ type: cloudify.relationships.aws.iam.access_key.connected_to, target: user }]
  login:
    type: cloudify.nodes.aws.iam.LoginProfile
    properties: { resource_config: { PasswordResetRequired: true } }
    relationships: [{ type: cloudify.relationships.aws.iam.login_profile.connected_to, target: user }]
outputs:
  account: { value: { get_attribute: [role, account_id] } }
  key: { value: { get_attribute: [key, aws_resource_id] } }
  secret: { value: { get_attribute: [key, SecretAccessKey] } }
  password: { value: { get_attribute: [login, Password] } }`;

const namesOf = ({ AttachedManagedPolicies }: Attached): string[] =>
  AttachedManagedPolicies.map((it) => it.PolicyName).toSorted();

describeOnAws('IAM', (account) => {
  const details = (): Promise<Details> =>
    account.call<Details>('iam', 'get_account_authorization_details');

  it('makes principals with their policies and credentials, and deletes them', async () => {
    const ours = account.withNodes(principals);
    await ours.apply();
    const found = await details();
    expect(found.RoleDetailList).toMatchObject([
      {
        RoleName: 'worker',
        RolePolicyList: [{ PolicyName: 'inline', PolicyDocument: { Version: '2012-10-17' } }],
        InstanceProfileList: [{ InstanceProfileName: 'machines', Path: '/ours/' }],
      },
    ]);
    expect(found.UserDetailList).toMatchObject([{ UserName: 'ann=,.@-', GroupList: ['staff'] }]);
    expect(
      [...found.RoleDetailList, ...found.UserDetailList, ...found.GroupDetailList].map(namesOf),
    ).toEqual([['list', 'read'], ['read'], ['list']]);
    expect(await ours.output('account')).toBe('123456789012');
    expect(await account.call('iam', 'list_access_keys', { UserName: 'ann=,.@-' })).toMatchObject({
      AccessKeyMetadata: [{ AccessKeyId: await ours.output('key') }],
    });
    for (const name of ['secret', 'password']) {
      const secret = await ours.output(name);
      expect(secret.length).toBeGreaterThanOrEqual(20);
      expect(ours.storedText()).not.toContain(secret);
    }
    ours.edit('blueprint.yaml', 's3:ListBucket', 's3:ListBucketVersions');
    expect(await ours.actions()).toEqual({ 'aws_iam_policy.list': 'update' });
    await ours.must('destroy', '--yes');
    expect(await details()).toMatchObject({
      RoleDetailList: [],
      UserDetailList: [],
      GroupDetailList: [],
      Policies: [],
    });
  });

  it('attaches its own policy to an external role, and leaves two external nodes apart', async () => {
    const document = JSON.stringify({
      Version: '2012-10-17',
      Statement: [{ Effect: 'Allow', Action: 's3:GetObject', Resource: '*' }],
    });
    await account.call('iam', 'create_role', { RoleName: 'old', AssumeRolePolicyDocument: '{}' });
    await account.call('iam', 'create_policy', { PolicyName: 'theirs', PolicyDocument: document });
    const ours = account.withNodes(`
node_templates:
  ours:
    type: cloudify.nodes.aws.iam.Policy
    properties: { resource_config: { PolicyName: ours, PolicyDocument: ${document} } }
  theirs:
    type: cloudify.nodes.aws.iam.Policy
    properties: { use_external_resource: true, resource_id: "arn:aws:iam::123456789012:policy/theirs", resource_config: { PolicyName: theirs, PolicyDocument: "" } }
  role:
    type: cloudify.nodes.aws.iam.Role
    properties: { use_external_resource: true, resource_id: old }
    relationships:
      - { type: cloudify.relationships.aws.iam.role.connected_to, target: ours }
      - { type: cloudify.relationships.aws.iam.role.connected_to, target: theirs }`);
    expect(
      await roundTrip(ours, async () => (await details()).RoleDetailList.map(namesOf)),
    ).toEqual([['ours']]);
  });

  it('refuses a password that it could not set, without showing it', async () => {
    const body = principals.replace('PasswordResetRequired: true', 'Password: chosen-by-ann');
    const { blueprints } = await account
      .withNodes(body)
      .json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([
      { status: 'unsupported', reasons: ['resource_config.Password is not supported.'] },
    ]);
  });
});
