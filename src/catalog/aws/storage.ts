import type { Declarations } from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { root } from '../declare/names.js';
import { anyList, anyMap, each, emptyString } from '../declare/properties.js';
import { client, dataPrefix, identity, nodePrefix, service, structures, usual } from './service.js';

const s3 = service('s3', {
  BaseBucket: {
    from: root,
    module: 'bucket',
    properties: identity,
    configName: 's3.Bucket',
    config: {
      Bucket: 'string',
      ACL: 'string?',
      CreateBucketConfiguration: `${dataPrefix}s3.CreateBucketConfiguration?`,
    },
  },
  BaseBucketObject: {
    from: root,
    module: 'bucket_object',
    properties: { ...identity, source_type: ['string', 'local'], path: emptyString },
    configName: 's3.BucketObject',
    config: each('string?', 'Bucket Key ACL'),
  },
  BucketPolicy: {
    module: 'bucket_policy',
    config: { Bucket: 'string?', ConfirmRemoveSelfBucketAccess: 'boolean?', Policy: anyMap },
  },
  BucketLifecycleConfiguration: {
    module: 'lifecycle_configuration',
    config: {
      Bucket: 'string?',
      LifecycleConfiguration: `${dataPrefix}s3.BucketLifecycleConfiguration.Lifecycle?`,
    },
  },
  BucketTagging: {
    module: 'tagging',
    config: { Bucket: 'string?', Tagging: `${dataPrefix}s3.BucketTagging.Tagging` },
  },
});

const swiftConnection = 'cloudify.datatypes.swift.Connection';

/** Buckets and objects live in S3 or in Swift, and differ only in how they connect. */
function inBothStores(name: string): Declarations {
  const from = `${nodePrefix}s3.Base${name}`;
  return {
    nodeTypes: {
      [`${nodePrefix}s3.${name}`]: { from, properties: client },
      [`cloudify.nodes.swift.s3.${name}`]: { from, properties: { swift_config: swiftConnection } },
    },
  };
}

export const storage = combine(
  s3,
  inBothStores('Bucket'),
  inBothStores('BucketObject'),
  structures({
    's3.CreateBucketConfiguration': { LocationConstraint: 'string?' },
    's3.BucketLifecycleConfiguration.Lifecycle': { Rules: anyList },
    's3.BucketTagging.Tagging': { TagSet: anyList },
  }),
  {
    dataTypes: {
      [swiftConnection]: {
        properties: each(
          'string',
          'swift_username swift_password swift_auth_url swift_region_name',
        ),
      },
    },
  },
  service('efs', {
    FileSystem: { module: 'file_system' },
    FileSystemTags: { module: 'tags' },
    MountTarget: { module: 'mount_target' },
  }),
  service('dynamodb', {
    Table: {
      module: 'table',
      config: {
        TableName: 'string',
        BillingMode: 'string?',
        ...each(anyList, 'AttributeDefinitions KeySchema'),
        ...each(anyList, 'LocalSecondaryIndexes GlobalSecondaryIndexes'),
        ...each(anyMap, 'ProvisionedThroughput StreamSpecification SSESpecification'),
      },
      operations: 'create delete',
    },
  }),
  service('rds', {
    Instance: { module: 'instance', operations: `${usual} start` },
    InstanceReadReplica: { module: 'instance_read_replica' },
    SubnetGroup: { module: 'subnet_group' },
    OptionGroup: { module: 'option_group', operations: 'create delete' },
    Option: { module: 'option', operations: 'configure' },
    ParameterGroup: { module: 'parameter_group', operations: 'create configure delete' },
    Parameter: { module: 'parameter', operations: 'configure' },
  }),
);
