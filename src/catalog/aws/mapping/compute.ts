import type { AwsTypes } from './node.js';

export const compute: AwsTypes = {};
