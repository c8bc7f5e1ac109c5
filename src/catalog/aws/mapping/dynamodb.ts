import { failure } from '../../../model/diagnostic.js';
import type { Expression } from '../../../model/expression.js';
import { isList, isMap, member, type Value } from '../../../model/value.js';
import { computed, snakeCased, type FieldTable } from '../../cloud/field-table.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

function keyIn(schema: Value, role: 'HASH' | 'RANGE'): Value {
  const keys = isList(schema) ? schema.filter(isMap) : [];
  const roles = keys.map((key) => member(key, 'KeyType'));
  const isValid = ['HASH', 'HASH RANGE', 'RANGE HASH'].includes(roles.map(textOf).join(' '));
  const names = keys.flatMap((key) => member(key, 'AttributeName') ?? []);
  if (isValid && names.length === keys.length) return names[roles.indexOf(role)] ?? null;
  throw failure(
    'invalid-property',
    'A KeySchema lists one HASH key and at most one RANGE key, each with an AttributeName and a KeyType.',
  );
}

function textOf(value: Value | undefined): string {
  return typeof value === 'string' ? value : '';
}

function hashKey(schema: Expression): Expression {
  return computed((it) => keyIn(it, 'HASH'), schema);
}

function rangeKey(schema: Expression): Expression {
  return computed((it) => keyIn(it, 'RANGE'), schema);
}

const capacity: FieldTable = {
  ProvisionedThroughput: {
    fields: { ReadCapacityUnits: 'read_capacity', WriteCapacityUnits: 'write_capacity' },
  },
  OnDemandThroughput: {
    to: 'on_demand_throughput',
    fields: snakeCased('MaxReadRequestUnits MaxWriteRequestUnits'),
  },
};

const index: FieldTable = {
  IndexName: 'name',
  Projection: { fields: snakeCased('ProjectionType NonKeyAttributes') },
};

export const dynamodb: AwsTypes = {
  'dynamodb.Table': regular({
    resource: 'aws_dynamodb_table',
    tested: 'applied',
    notes:
      'KMSMasterKeyId must be an ARN. A change of keys or local indexes replaces the table, and loses its items.',
    fields: {
      ...snakeCased('BillingMode TableClass DeletionProtectionEnabled'),
      ...capacity,
      TableName: 'name',
      AttributeDefinitions: {
        to: 'attribute',
        fields: { AttributeName: 'name', AttributeType: 'type' },
      },
      KeySchema: { to: 'hash_key', convert: hashKey },
      LocalSecondaryIndexes: {
        to: 'local_secondary_index',
        fields: { ...index, KeySchema: { to: 'range_key', convert: rangeKey } },
      },
      GlobalSecondaryIndexes: {
        to: 'global_secondary_index',
        fields: {
          ...index,
          ...capacity,
          KeySchema: { to: 'key_schema', fields: snakeCased('AttributeName KeyType') },
        },
      },
      StreamSpecification: { fields: snakeCased('StreamEnabled StreamViewType') },
      SSESpecification: {
        to: 'server_side_encryption',
        fields: { Enabled: 'enabled', SSEType: { only: ['KMS'] }, KMSMasterKeyId: 'kms_key_arn' },
      },
      Tags: tagsRule,
    },
    name: 'name',
    id: 'name',
    lookUp: 'name',
    inputs: ({ config }, inputs) =>
      config.has('KeySchema')
        ? { ...inputs, range_key: rangeKey(config.take('KeySchema')) }
        : inputs,
  }),
};
