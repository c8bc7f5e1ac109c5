import type { AwsTypes } from './node.js';
import { vpc } from './vpc.js';

export const networking: AwsTypes = { ...vpc };
