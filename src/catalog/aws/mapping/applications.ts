import { messaging } from './messaging.js';
import type { AwsTypes } from './node.js';

export const applications: AwsTypes = { ...messaging };
