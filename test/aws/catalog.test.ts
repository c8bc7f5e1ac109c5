import { awsFamily } from '../../src/catalog/aws/mapping/family.js';
import { describeFamily } from '../support/cloud-family.js';

describeFamily(awsFamily, {
  name: 'aws',
  provider: 'aws',
  prefix: 'cloudify.nodes.aws.',
  refusedThoughUsed: [
    'cloudify.nodes.aws.cloudwatch.Event',
    'cloudify.nodes.swift.s3.Bucket',
    'cloudify.nodes.swift.s3.BucketObject',
  ],
});
