import type { Expression } from '../../../model/expression.js';
import { isKnown } from '../../../model/secret.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { isSame } from '../../cloud/sameness.js';
import { isLate, peek } from '../../written/preview.js';
import { foldedInto } from './folding.js';
import { aws } from './node.js';
import { tagMap } from './tags.js';

/** The provider keeps tags as part of the bucket, so the bucket's node takes them from this one. */
export const bucketTagging: CloudType = {
  resource: 'aws_s3_bucket',
  tested: 'applied',
  notes: 'The tags become part of the related bucket, which this blueprint must manage.',
  build(node) {
    if (isExternal(node)) return;
    const [bucket] = node.related(aws('s3.Bucket'));
    const isManaged = bucket && !isExternalTarget(bucket);
    if (!isManaged || !names(node.config.take('Bucket'), bucket)) {
      throw node.mistake(
        'Tags are supported only for a related bucket that this blueprint manages.',
        'Relate this node to the s3.Bucket and leave out Bucket, or tag the bucket where it is managed.',
        'unsupported-operation',
      );
    }
    tagsIn(node);
    const name = bucket.attribute('aws_resource_id');
    node.give({ aws_resource_id: name, Bucket: name });
  },
};

/** The tags that an s3.BucketTagging node gives this bucket, or null. */
export function bucketTags(bucket: CloudNode): Expression {
  const [tagging, other] = foldedInto(bucket, 's3.Bucket', 's3.BucketTagging');
  if (other) {
    throw other.mistake(
      `The bucket ${bucket.instance.address.node} is tagged by more than one node.`,
      'Each set of tags would replace the other. Put them in one s3.BucketTagging.',
    );
  }
  return tagging ? tagsIn(tagging) : null;
}

function tagsIn({ config }: CloudNode): Expression {
  return tagMap(config.nested('Tagging').take('TagSet'));
}

/** Whether a written name is absent, is the bucket's, or is hidden by a missing input. */
function names(name: Expression, bucket: Neighbour): boolean {
  if (name === null) return true;
  const own = bucket.config.take('Bucket') ?? bucket.property('resource_id').value;
  const isRepeated = [own, bucket.attribute('aws_resource_id')].some((it) => isSame(it, name));
  if (isRepeated || isLate(name) || isLate(own)) return isRepeated;
  return !isKnown([peek(name), peek(own)]) || peek(name) === peek(own);
}
