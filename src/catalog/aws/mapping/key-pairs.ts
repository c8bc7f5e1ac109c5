import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import { generateKey } from '../../cloud/generated-key.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { byResourceId, givenId, type AwsTypes } from './node.js';
import { specifiedTags, tagsOf } from './tags.js';

const resource = 'aws_key_pair';

const fields: FieldTable = {
  KeyName: 'key_name',
  PublicKeyMaterial: 'public_key',
  KeyType: { only: ['rsa'] },
  KeyFormat: { only: ['pem'] },
  DryRun: { only: [false] },
};

/** The plugin's name for a pair that is given none. It does not look at `resource_id`. */
function defaultName({ instance }: CloudNode): string {
  const name = instance.id.replace(/[^a-z\d]/gi, '').toLowerCase();
  return /^[a-z]/.test(name) ? name : `a${name}`;
}

function generate(node: CloudNode, name: Expression): Handle {
  const { properties } = node;
  const secret = properties.take('secret_name') ?? name;
  const overwrites = earlyBoolean(properties.written('update_existing_secret')) === true;
  const isPublished = earlyBoolean(properties.written('create_secret'));
  return generateKey(node, { secret: isPublished ? secret : null, overwrites });
}

function attributesOf(pair: Handle, more: ExpressionMap = {}): ExpressionMap {
  return {
    aws_resource_id: pair('key_name'),
    aws_resource_arn: pair('arn'),
    create_response: {
      KeyName: pair('key_name'),
      KeyPairId: pair('key_pair_id'),
      KeyFingerprint: pair('fingerprint'),
      ...more,
    },
  };
}

function refer(node: CloudNode): void {
  const name = givenId(node) ?? node.config.take('KeyName');
  if (name === null) throw node.mistake('With use_external_resource, a node needs a resource_id.');
  node.give(attributesOf(node.lookUp(resource, { key_name: name })));
}

function make(node: CloudNode): void {
  const { properties, config } = node;
  const { key_name = defaultName(node), public_key } = translate(config, fields);
  const showsKey = earlyBoolean(properties.written('store_in_runtime_properties'));
  const key = public_key === undefined ? generate(node, key_name) : undefined;
  // The plugin reads the last three only for a pair that AWS generates.
  properties.ignore(
    'resource_id',
    'log_create_response',
    'create_secret',
    'secret_name',
    'update_existing_secret',
  );
  const pair = node.resource(
    resource,
    {
      key_name,
      public_key: public_key ?? key?.('public_key') ?? null,
      tags: tagsOf(node, specifiedTags(node, 'key-pair')),
    },
    { importId: byResourceId },
  );
  node.give(attributesOf(pair, key && showsKey ? { KeyMaterial: key('private_key') } : {}));
}

export const keyPairs: AwsTypes = {
  'ec2.Keypair': {
    resource,
    tested: 'applied',
    notes:
      'With no `PublicKeyMaterial` the key is made here, and state keeps it as a secret. `create_secret` is an error where the secret exists, unless `update_existing_secret` is set. The key is never logged. `adopt` needs the private key, from the runtime properties, its secret or a file.',
    tables: [{ type: resource, fields }],
    build: (node) => (isExternal(node) ? refer(node) : make(node)),
  },
};
