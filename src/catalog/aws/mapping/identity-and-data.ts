import type { AwsTypes } from './node.js';

export const identityAndData: AwsTypes = {};
