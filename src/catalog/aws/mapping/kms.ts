import { concealExpression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { asJson } from './json-text.js';
import { namedById } from './naming.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagMap } from './tags.js';

const deletionFields: FieldTable = { PendingWindowInDays: 'deletion_window_in_days' };

function keyInputs(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const tags = node.config
    .items('Tags')
    .map((tag) => ({ Key: tag.take('TagKey'), Value: tag.take('TagValue') ?? '' }));
  const [deletion] = node.inputsOf('delete');
  return {
    ...inputs,
    tags: tags.length > 0 ? tagMap(tags) : null,
    ...(deletion && translate(deletion.nested('resource_config'), deletionFields)),
  };
}

const key = regular({
  resource: 'aws_kms_key',
  // Neither makes a call.
  idleTasks: 'enable disable',
  tested: 'applied',
  notes:
    'To delete a key is to schedule its deletion, in 30 days or the PendingWindowInDays of "delete".',
  fields: {
    ...snakeCased(
      'Description KeyUsage CustomerMasterKeySpec CustomKeyStoreId XksKeyId MultiRegion',
      'BypassPolicyLockoutSafetyCheck',
    ),
    KeySpec: 'customer_master_key_spec',
    Policy: asJson('policy'),
    Origin: { only: ['AWS_KMS'] },
  },
  tables: [{ type: 'aws_kms_key', fields: deletionFields }],
  lookUp: 'key_id',
  inputs: keyInputs,
});

export const kms: AwsTypes = {
  'kms.CustomerMasterKey': key,
  'kms.Alias': regular({
    resource: 'aws_kms_alias',
    tested: 'applied',
    fields: { AliasName: 'name', TargetKeyId: 'target_key_id' },
    implied: { target_key_id: 'kms.CustomerMasterKey' },
    name: 'name',
    id: 'name',
    lookUp: 'name',
    inputs: namedById,
  }),
  'kms.Grant': regular({
    resource: 'aws_kms_grant',
    tested: 'applied',
    notes: 'GrantToken is a secret. Any change replaces the grant.',
    fields: {
      ...snakeCased('Name KeyId GranteePrincipal RetiringPrincipal Operations'),
      GrantTokens: 'grant_creation_tokens',
      Constraints: {
        to: 'constraints',
        fields: snakeCased('EncryptionContextEquals EncryptionContextSubset'),
      },
    },
    implied: { key_id: 'kms.CustomerMasterKey' },
    name: 'name',
    id: 'grant_id',
    // An import leaves it unset, which would replace the grant.
    ignoreChanges: ['retire_on_delete'],
    arn: null,
    importId: ({ inputs, property }) =>
      [member(inputs, 'key_id') ?? null, property('aws_resource_id')].map(pythonText).join(':'),
    inputs: namedById,
    attributes: (main) => ({
      KeyId: main('key_id'),
      GrantToken: concealExpression(main('grant_token')),
    }),
  }),
};
