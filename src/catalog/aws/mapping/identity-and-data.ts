import { dynamodb } from './dynamodb.js';
import { iamCredentials } from './iam-credentials.js';
import { iam } from './iam.js';
import { kms } from './kms.js';
import type { AwsTypes } from './node.js';
import { rdsGroups } from './rds-groups.js';
import { rdsInstances } from './rds-instances.js';
import { s3 } from './s3.js';

export const identityAndData: AwsTypes = {
  ...iam,
  ...iamCredentials,
  ...s3,
  ...dynamodb,
  ...kms,
  ...rdsGroups,
  ...rdsInstances,
};
