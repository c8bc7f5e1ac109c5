import { expect, it } from 'vitest';
import { describeOnAws, runsAllExamples } from './account.js';

const document = {
  Version: '2012-10-17',
  Statement: [{ Effect: 'Allow', Action: 's3:GetObject', Resource: '*' }],
};
const trust = {
  Version: '2012-10-17',
  Statement: [
    { Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { Service: 'ec2.amazonaws.com' } },
  ],
};
const table = {
  TableName: 'table',
  AttributeDefinitions: [
    { AttributeName: 'id', AttributeType: 'S' },
    { AttributeName: 'day', AttributeType: 'S' },
  ],
  KeySchema: [{ AttributeName: 'id', KeyType: 'HASH' }],
  GlobalSecondaryIndexes: [
    {
      IndexName: 'days',
      KeySchema: [{ AttributeName: 'day', KeyType: 'HASH' }],
      Projection: { ProjectionType: 'ALL' },
    },
  ],
  BillingMode: 'PAY_PER_REQUEST',
};
const grant = {
  Name: 'grant',
  GranteePrincipal: 'arn:aws:iam::123456789012:user/user',
  Operations: ['Encrypt'],
};
const database = {
  DBInstanceIdentifier: 'db',
  DBInstanceClass: 'db.t3.small',
  Engine: 'mysql',
  AllocatedStorage: 20,
  MasterUsername: 'root',
  MasterUserPassword: 'typed-password',
  PubliclyAccessible: false,
};
const PolicyArn = 'arn:aws:iam::123456789012:policy/policy';
const PolicyDocument = JSON.stringify(document);

/** `links` has the kind of relationship, by target. */
function node(
  type: string,
  config: object,
  links: Record<string, string> = {},
  more = {},
): { type: string; properties: object; relationships: object[] } {
  return {
    type: `cloudify.nodes.aws.${type}`,
    properties: { resource_config: config, ...more },
    relationships: Object.entries(links).map(([target, kind]) => ({
      type: `cloudify.relationships.${kind ? `aws.iam.${kind}.connected_to` : 'depends_on'}`,
      target,
    })),
  };
}

const nodes = {
  policy: node('iam.Policy', { PolicyName: 'policy', PolicyDocument: document }),
  role: node('iam.Role', { RoleName: 'role', AssumeRolePolicyDocument: trust }, { policy: 'role' }),
  inline: node('iam.RolePolicy', { PolicyName: 'inline', PolicyDocument }, { role: '' }),
  profile: node('iam.InstanceProfile', { InstanceProfileName: 'profile', Path: '/' }, { role: '' }),
  group: node('iam.Group', { GroupName: 'group' }),
  user: node('iam.User', { UserName: 'user' }, { group: 'user' }),
  access: node('iam.AccessKey', {}, { user: 'access_key' }),
  login: node('iam.LoginProfile', {}, { user: 'login_profile' }),
  bucket: node('s3.Bucket', { Bucket: 'bucket' }),
  object: node(
    's3.BucketObject',
    { Key: 'object', kwargs: { Body: 'Hello' } },
    { bucket: '' },
    { source_type: 'bytes' },
  ),
  table: node('dynamodb.Table', table),
  key: node('kms.CustomerMasterKey', {}),
  alias: node('kms.Alias', { kwargs: { AliasName: 'alias/ours' } }, { key: '' }),
  grant: node('kms.Grant', { kwargs: grant }, { key: '' }),
  db: node('rds.Instance', { kwargs: database }),
};

describeOnAws('identities and data that Cloudify has made', (account) => {
  /** Makes the plugin's calls, and gives the ids that are not their node's name. */
  async function install(): Promise<Record<string, string>> {
    const iam = <T>(operation: string, request: object): Promise<T> =>
      account.call<T>('iam', operation, request);
    const [RoleName, UserName, Bucket] = ['role', 'user', 'bucket'];
    await iam('create_policy', { PolicyName: 'policy', PolicyDocument });
    await iam('create_role', { RoleName, AssumeRolePolicyDocument: JSON.stringify(trust) });
    await iam('attach_role_policy', { RoleName, PolicyArn });
    await iam('put_role_policy', { RoleName, PolicyName: 'inline', PolicyDocument });
    await iam('create_instance_profile', { InstanceProfileName: 'profile', Path: '/' });
    await iam('add_role_to_instance_profile', { InstanceProfileName: 'profile', RoleName });
    await iam('create_group', { GroupName: 'group' });
    await iam('create_user', { UserName });
    await iam('add_user_to_group', { UserName, GroupName: 'group' });
    await iam('create_login_profile', { UserName, Password: 'chosen-password' });
    const { AccessKey } = await iam<{ AccessKey: { AccessKeyId: string } }>('create_access_key', {
      UserName,
    });
    await account.call('s3', 'create_bucket', { Bucket });
    await account.call('s3', 'put_public_access_block', {
      Bucket,
      PublicAccessBlockConfiguration: {
        BlockPublicAcls: true,
        IgnorePublicAcls: true,
        BlockPublicPolicy: false,
        RestrictPublicBuckets: false,
      },
    });
    await account.call('s3', 'put_object', { Bucket, Key: 'object', Body: 'Hello' });
    await account.call('dynamodb', 'create_table', table);
    await account.call('rds', 'create_db_instance', database);
    const { KeyMetadata } = await account.call<{ KeyMetadata: { KeyId: string } }>(
      'kms',
      'create_key',
      { KeyUsage: 'ENCRYPT_DECRYPT' },
    );
    const { KeyId } = KeyMetadata;
    await account.call('kms', 'create_alias', { AliasName: 'alias/ours', TargetKeyId: KeyId });
    const { GrantId } = await account.call<{ GrantId: string }>('kms', 'create_grant', {
      ...grant,
      KeyId,
    });
    return { access: AccessKey.AccessKeyId, key: KeyId, alias: 'alias/ours', grant: GrantId };
  }

  it.runIf(runsAllExamples)('are adopted, and none would be replaced', async () => {
    const ids = await install();
    const instances = Object.keys(nodes).map((name) => ({
      id: `${name}_abc123`,
      node_id: name,
      deployment_id: 'shop',
      state: 'started',
      runtime_properties: {
        aws_resource_id: ids[name] ?? name,
        ...(name === 'policy' && { aws_resource_arn: PolicyArn }),
      },
    }));
    const ours = account.withNodes(`node_templates: ${JSON.stringify(nodes)}`, {
      'export.json': JSON.stringify(instances),
    });
    await ours.must('adopt', 'export.json');
    // That a bucket is emptied to be deleted is a setting in state, which no import has.
    expect(await ours.actions()).toEqual({ 'aws_s3_bucket.bucket': 'update' });
  });

  it.runIf(runsAllExamples)('can be referred to as external resources', async () => {
    const ids = await install();
    const referred = Object.entries(nodes).filter(([name]) => !['access', 'login'].includes(name));
    const external = referred.map(([name, it]) => {
      const reference = { use_external_resource: true, resource_id: ids[name] ?? name };
      return [name, { ...it, properties: { ...it.properties, ...reference } }];
    });
    const ours = account.withNodes(`
node_templates: ${JSON.stringify(Object.fromEntries(external))}
outputs:
  found:
    value:
      concat:
        - { get_attribute: [profile, RoleName] }
        - { get_attribute: [user, aws_resource_id] }
        - { get_attribute: [db, DBInstanceClass] }
        - { get_attribute: [policy, aws_resource_arn] }`);
    await ours.apply();
    expect(await ours.output('found')).toBe(`roleuserdb.t3.small${PolicyArn}`);
    expect((await ours.addresses()).filter((it) => !it.startsWith('data.'))).toEqual([]);
  });
});
