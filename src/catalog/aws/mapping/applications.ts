import type { AwsTypes } from './node.js';

export const applications: AwsTypes = {};
