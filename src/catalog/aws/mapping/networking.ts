import { baseTypes } from './base-types.js';
import { gateways } from './gateways.js';
import type { AwsTypes } from './node.js';
import { routing } from './routing.js';
import { securityGroup } from './security-group.js';
import { securityRules } from './security-rules.js';
import { subnet } from './subnet.js';
import { vpc } from './vpc.js';

export const networking: AwsTypes = {
  ...vpc,
  ...subnet,
  ...securityGroup,
  ...securityRules,
  ...gateways,
  ...routing,
  ...baseTypes,
};
