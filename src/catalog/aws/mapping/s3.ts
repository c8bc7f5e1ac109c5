import type { RefusedType } from '../../cloud/cloud-type.js';
import { asJson } from './json-text.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { bucket, byBucket, inBucket } from './s3-bucket.js';
import { bucketLifecycle } from './s3-lifecycle.js';
import { bucketObject } from './s3-object.js';
import { bucketTagging } from './s3-tagging.js';

const swift: RefusedType = {
  reason: "The plugin signs in to OpenStack Swift for a token, which AWS's provider cannot do.",
  wayOut:
    "Use the type of the same name under cloudify.nodes.aws.s3, with Swift's S3 endpoint and EC2 credentials in client_config, or the OpenStack provider's object storage.",
};

export const s3: AwsTypes = {
  's3.BaseBucket': bucket,
  's3.Bucket': bucket,
  's3.BaseBucketObject': bucketObject,
  's3.BucketObject': bucketObject,
  's3.BucketTagging': bucketTagging,
  's3.BucketLifecycleConfiguration': bucketLifecycle,
  's3.BucketPolicy': regular({
    resource: 'aws_s3_bucket_policy',
    tested: 'applied',
    fields: { Policy: asJson('policy'), ConfirmRemoveSelfBucketAccess: { only: [false] } },
    id: 'bucket',
    arn: null,
    importId: byBucket,
    inputs: (node, inputs) => ({ ...inputs, ...inBucket(node) }),
    attributes: (main) => ({ Bucket: main('bucket'), Policy: main('policy') }),
  }),
  'cloudify.nodes.swift.s3.Bucket': swift,
  'cloudify.nodes.swift.s3.BucketObject': swift,
};
