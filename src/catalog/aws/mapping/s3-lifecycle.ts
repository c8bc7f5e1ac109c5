import { failure } from '../../../model/diagnostic.js';
import type { ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { Value } from '../../../model/value.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { regular } from './regular.js';
import { byBucket, inBucket } from './s3-bucket.js';

/** S3 takes only midnight in UTC, and the provider only the full form of it. */
function midnight(date: Value): Value {
  const [, day] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]00:00:00(?:\.0+)?(?:Z|\+00:00)?)?$/.exec(pythonText(date)) ?? [];
  if (day !== undefined) return `${day}T00:00:00Z`;
  throw failure(
    'invalid-property',
    'A Date must be a day, such as 2030-01-31, or its midnight in UTC.',
  );
}

const moment: FieldTable = {
  Days: 'days',
  Date: converted('date', midnight),
};
const noncurrent = snakeCased('NoncurrentDays NewerNoncurrentVersions');

/** The plugin calls PutBucketLifecycle, whose rules have a prefix and one transition of each kind. */
const ruleFields: FieldTable = {
  ID: 'id',
  Status: 'status',
  Prefix: 'filter.prefix',
  Expiration: {
    to: 'expiration',
    fields: { ...moment, ...snakeCased('ExpiredObjectDeleteMarker') },
  },
  Transition: { to: 'transition', fields: { ...moment, StorageClass: 'storage_class' } },
  NoncurrentVersionExpiration: { to: 'noncurrent_version_expiration', fields: noncurrent },
  NoncurrentVersionTransition: {
    to: 'noncurrent_version_transition',
    fields: { ...noncurrent, StorageClass: 'storage_class' },
  },
  AbortIncompleteMultipartUpload: {
    to: 'abort_incomplete_multipart_upload',
    fields: snakeCased('DaysAfterInitiation'),
  },
};

function ruleOf(rule: Fields, index: number): ExpressionMap {
  return { id: `rule-${index + 1}`, filter: { prefix: '' }, ...translate(rule, ruleFields) };
}

const resource = 'aws_s3_bucket_lifecycle_configuration';

export const bucketLifecycle = regular({
  resource,
  tested: 'applied',
  notes: 'A rule with no ID is named by its place, such as rule-1.',
  fields: {},
  tables: [{ type: resource, fields: { Rules: { to: 'rule', fields: ruleFields } } }],
  id: 'bucket',
  arn: null,
  importId: byBucket,
  inputs: (node) => ({
    ...inBucket(node),
    rule: node.config.nested('LifecycleConfiguration').items('Rules').map(ruleOf),
  }),
  attributes: (main) => ({ Bucket: main('bucket') }),
});
