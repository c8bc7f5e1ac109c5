import { baseTypes } from './base-types.js';
import { dhcpOptions } from './dhcp-options.js';
import { ec2Tags } from './ec2-tags.js';
import { gateways } from './gateways.js';
import { hostedZone } from './hosted-zone.js';
import { acls } from './network-acl.js';
import type { AwsTypes } from './node.js';
import { recordSet } from './record-set.js';
import { routing } from './routing.js';
import { securityGroup } from './security-group.js';
import { securityRules } from './security-rules.js';
import { subnet } from './subnet.js';
import { transit } from './transit-gateway.js';
import { peering } from './vpc-peering.js';
import { vpc } from './vpc.js';
import { vpn } from './vpn.js';

export const networking: AwsTypes = {
  ...vpc,
  ...subnet,
  ...securityGroup,
  ...securityRules,
  ...gateways,
  ...routing,
  ...acls,
  ...dhcpOptions,
  ...ec2Tags,
  ...peering,
  ...hostedZone,
  ...recordSet,
  ...transit,
  ...vpn,
  ...baseTypes,
};
