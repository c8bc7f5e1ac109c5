import type { AwsTypes } from './node.js';

export const balancing: AwsTypes = {};
