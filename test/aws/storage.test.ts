import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { serve } from '../support/loopback.js';
import { describeOnAws, region, roundTrip, runsAllExamples } from './account.js';

const inBucket = 'relationships: [{ type: cloudify.relationships.depends_on, target: bucket }]';
const bucket = `
node_templates:
  bucket:
    type: cloudify.nodes.aws.s3.Bucket
    properties: { resource_config: { Bucket: ours, ACL: public-read, CreateBucketConfiguration: { LocationConstraint: EU } } }
  tags:
    type: cloudify.nodes.aws.s3.BucketTagging
    properties: { resource_config: { Bucket: { get_attribute: [bucket, aws_resource_id] }, Tagging: { TagSet: [{ Key: Stage, Value: one }] } } }
    ${inBucket}
  policy:
    type: cloudify.nodes.aws.s3.BucketPolicy
    properties:
      resource_config:
        Policy: { Version: 2012-10-17, Statement: [{ Effect: Allow, Principal: "*", Action: "s3:GetObject", Resource: "arn:aws:s3:::ours/*" }] }
    ${inBucket}
  file:
    type: cloudify.nodes.aws.s3.BucketObject
    properties: { path: ./page.txt, resource_config: { Key: page, kwargs: { ContentType: text/plain, Tagging: "a=b%20c" } } }
    ${inBucket}`;

const table = `
node_templates:
  table:
    type: cloudify.nodes.aws.dynamodb.Table
    properties:
      resource_config:
        TableName: orders
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions:
          - { AttributeName: customer, AttributeType: S }
          - { AttributeName: day, AttributeType: S }
          - { AttributeName: total, AttributeType: N }
        KeySchema: [{ AttributeName: customer, KeyType: HASH }, { AttributeName: day, KeyType: RANGE }]
        LocalSecondaryIndexes:
          - IndexName: totals
            KeySchema: [{ AttributeName: customer, KeyType: HASH }, { AttributeName: total, KeyType: RANGE }]
            Projection: { ProjectionType: KEYS_ONLY }
        GlobalSecondaryIndexes:
          - { IndexName: days, KeySchema: [{ AttributeName: day, KeyType: HASH }], Projection: { ProjectionType: ALL } }
        StreamSpecification: { StreamEnabled: true, StreamViewType: NEW_IMAGE }`;

const keys = (...names: string[]): object[] => names.map((AttributeName) => ({ AttributeName }));

describeOnAws('S3, DynamoDB and KMS', (account) => {
  const ask = (operation: string, more = {}): Promise<object> =>
    account.call('s3', operation, { Bucket: 'ours', ...more });

  it('makes a bucket with its tags, policy and files, and empties it to delete it', async () => {
    const ours = account.withNodes(bucket, { 'page.txt': 'Hello' });
    await ours.apply();
    // moto drops the tags that come with CreateBucket, so they take a second apply.
    await ours.apply();
    expect(
      await Promise.all([
        ask('get_bucket_location'),
        ask('get_bucket_tagging'),
        ask('get_public_access_block'),
        ask('get_bucket_policy'),
        ask('head_object', { Key: 'page' }),
        ask('get_object_tagging', { Key: 'page' }),
      ]),
    ).toMatchObject([
      { LocationConstraint: 'eu-west-1' },
      { TagSet: [{ Key: 'Stage', Value: 'one' }] },
      { PublicAccessBlockConfiguration: { BlockPublicAcls: true, BlockPublicPolicy: false } },
      { Policy: expect.stringContaining('2012-10-17') },
      { ContentLength: 5, ContentType: 'text/plain' },
      { TagSet: [{ Key: 'a', Value: 'b c' }] },
    ]);
    ours.edit('blueprint.yaml', 'Value: one', 'Value: two');
    ours.write('page.txt', 'Goodbye');
    expect(await ours.actions()).toEqual({
      'aws_s3_bucket.bucket': 'update',
      'aws_s3_object.file': 'update',
    });
    await ask('put_object', { Key: 'stray', Body: 'x' });
    await ours.must('destroy', '--yes');
    expect(await account.call('s3', 'list_buckets')).toMatchObject({ Buckets: [] });
  });

  it('refuses tags for a bucket that it does not manage', async () => {
    const body = bucket.replace('{ get_attribute: [bucket, aws_resource_id] }', 'theirs');
    const ours = account.withNodes(body, { 'page.txt': 'Hello' });
    const { blueprints } = await ours.json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ reasons: [expect.stringContaining('related bucket')] }]);
  });

  // The example fetches a file from the web, for which a server on loopback stands in.
  it.runIf(runsAllExamples)('applies s3-feature-demo', { timeout: 400_000 }, async () => {
    const port = await serve((_, response) => response.end(Buffer.from([0, 255, 128])));

    const url = `http://127.0.0.1:${port}/dummy.pdf`;
    const manifest = account.example('s3-feature-demo/blueprint.yaml').read('topoplan.yaml');
    const text = readFileSync((JSON.parse(manifest) as { blueprint: string }).blueprint, 'utf8');
    const ours = account.project({
      'blueprint.yaml': text.replace(/https:\S+dummy\.pdf/, url),
      'local-s3-object.txt': 'Local',
    });
    delete ours.environment['TOPOPLAN_OFFLINE'];
    ours.environment['TOPOPLAN_SECRET_ec2_region_name'] = region;
    await ours.apply();
    const Bucket = 'cloudify-aws-testing-bucket';
    expect(await ask('list_objects', { Bucket })).toMatchObject({
      Contents: [{ Key: 'dummy.pdf', Size: 3 }, { Size: 5 }, { Size: 15 }],
    });
    expect(await ask('get_bucket_lifecycle_configuration', { Bucket })).toMatchObject({
      Rules: [
        { Filter: { Prefix: 'boto3' }, Transitions: [{ Days: 31 }], Expiration: { Days: 95 } },
      ],
    });
    expect(await ours.actions()).toEqual({ 'aws_s3_bucket.bucket': 'update' });
    await ours.apply();
    expect(await ours.actions()).toEqual({});
    await ours.must('destroy', '--yes');
    expect(await account.call('s3', 'list_buckets')).toMatchObject({ Buckets: [] });
  });

  const tables = async (): Promise<object[]> => {
    const { TableNames } = await account.call<{ TableNames: string[] }>('dynamodb', 'list_tables');
    return Promise.all(
      TableNames.map((TableName) =>
        account.call<object>('dynamodb', 'describe_table', { TableName }),
      ),
    );
  };

  it('makes a DynamoDB table with its keys and indexes', async () => {
    expect(await roundTrip(account.withNodes(table), tables)).toMatchObject([
      {
        Table: {
          KeySchema: keys('customer', 'day'),
          LocalSecondaryIndexes: [{ KeySchema: keys('customer', 'total') }],
          GlobalSecondaryIndexes: [{ KeySchema: keys('day') }],
          StreamSpecification: { StreamViewType: 'NEW_IMAGE' },
        },
      },
    ]);
  });

  it.runIf(runsAllExamples)('applies dynamodb-feature-demo', async () => {
    const ours = account.example('dynamodb-feature-demo/blueprint.yaml', {
      aws_region_name: region,
    });
    expect(await roundTrip(ours, tables)).toMatchObject([
      {
        Table: {
          KeySchema: keys('RandomKeyUUID'),
          ProvisionedThroughput: { ReadCapacityUnits: 5 },
        },
      },
    ]);
  });

  it.runIf(runsAllExamples)('applies kms-feature-demo', { timeout: 300_000 }, async () => {
    const grantee = 'arn:aws:iam::123456789012:user/ann';
    const inputs = { aws_region_name: region, iam_arn: grantee };
    const ours = account.example('kms-feature-demo/blueprint.yaml', inputs);
    await ours.apply();
    const { KeyMetadata } = await account.call<{ KeyMetadata: { KeyId: string } }>(
      'kms',
      'describe_key',
      { KeyId: 'alias/test_key' },
    );
    const about = (operation: string): Promise<object> =>
      account.call('kms', operation, { KeyId: KeyMetadata.KeyId });
    expect(await about('list_resource_tags')).toMatchObject({
      Tags: [{ TagKey: 'Cloudify', TagValue: 'Example' }],
    });
    expect(await about('list_grants')).toMatchObject({
      Grants: [{ Name: 'TestGrant', GranteePrincipal: grantee }],
    });
    expect(await ours.actions()).toEqual({});
    await ours.must('destroy', '--yes');
    expect(
      await Promise.all(['describe_key', 'list_grants', 'list_aliases'].map(about)),
    ).toMatchObject([
      { KeyMetadata: { KeyState: 'PendingDeletion' } },
      { Grants: [] },
      { Aliases: [] },
    ]);
  });
});
