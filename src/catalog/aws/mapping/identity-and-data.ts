import { iam } from './iam.js';
import type { AwsTypes } from './node.js';

export const identityAndData: AwsTypes = { ...iam };
