import { alarms } from './alarm.js';
import { classicBalancer } from './classic-balancer.js';
import { classicPolicies } from './classic-policies.js';
import { efs } from './efs.js';
import { eventRules } from './event-rules.js';
import { launchConfiguration } from './launch-configuration.js';
import { listeners } from './listener.js';
import { loadBalancer } from './load-balancer.js';
import type { AwsTypes } from './node.js';
import { scalingGroup } from './scaling-group.js';
import { scalingRules } from './scaling-rules.js';
import { targetGroup } from './target-group.js';

export const balancing: AwsTypes = {
  ...scalingGroup,
  ...launchConfiguration,
  ...scalingRules,
  ...loadBalancer,
  ...targetGroup,
  ...listeners,
  ...classicBalancer,
  ...classicPolicies,
  ...efs,
  ...alarms,
  ...eventRules,
};
