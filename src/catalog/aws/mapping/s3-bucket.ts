import { warning } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { byInputs } from '../../cloud/import-ids.js';
import { peek } from '../../written/preview.js';
import { aws, implied } from './node.js';
import { regular } from './regular.js';
import { bucketTags } from './s3-tagging.js';

const publicAcls = ['public-read', 'public-read-write'];

const location: FieldTable = {
  CreateBucketConfiguration: {
    fields: {
      LocationConstraint: converted('region', (it) => (it === 'EU' ? 'eu-west-1' : it)),
    },
  },
};

/** The provider imports from another region than its own by `ID@REGION`. */
export const byBucket = byInputs('@', 'bucket', 'region');

/** The bucket that a node is about, and its region where the related node names one. */
export function inBucket(node: CloudNode): { bucket: Expression; region: Expression } {
  const [related] = node.related(aws('s3.Bucket'));
  const bucket = node.config.take('Bucket') ?? implied(node, 's3.Bucket');
  if (bucket === null) {
    throw node.mistake(
      'This node has no bucket.',
      'Give it a Bucket, or relate it to an s3.Bucket.',
    );
  }
  return {
    bucket,
    region: related ? (translate(related.config, location)['region'] ?? null) : null,
  };
}

/** Whether the request has a public ACL, which the plugin drops when its bucket refuses it. */
export function dropsPublicAcl({ context }: CloudNode, request: Fields): boolean {
  const acl = request.written('ACL');
  const name = peek(acl.value);
  if (typeof name !== 'string' || !publicAcls.includes(name)) return false;
  const message = 'This ACL has no effect, since the bucket blocks public ACLs.';
  const hint = 'Grant access by an s3.BucketPolicy.';
  context.warn(warning('ignored-property', message, { ...acl.locate(), hint }));
  return true;
}

function bucketInputs(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  dropsPublicAcl(node, node.config);
  return { ...inputs, tags: bucketTags(node), force_destroy: true };
}

export const bucket = regular({
  resource: 'aws_s3_bucket',
  tested: 'applied',
  notes:
    'To delete or replace a bucket deletes all its objects, with their older versions. Public ACLs are blocked and public policies allowed, as with the plugin.',
  fields: {
    ...location,
    Bucket: 'bucket',
    ACL: { only: ['private', ...publicAcls] },
    ObjectOwnership: { only: ['BucketOwnerEnforced'] },
    ObjectLockEnabledForBucket: 'object_lock_enabled',
  },
  name: 'bucket',
  id: 'bucket',
  lookUp: 'bucket',
  importId: byBucket,
  inputs: bucketInputs,
  companions(node, main, inputs) {
    const block = {
      bucket: main('bucket'),
      region: member(inputs, 'region') ?? null,
      block_public_acls: true,
      ignore_public_acls: true,
      block_public_policy: false,
      restrict_public_buckets: false,
    };
    node.resource('aws_s3_bucket_public_access_block', block, { importId: byBucket });
  },
});
