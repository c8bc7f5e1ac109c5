import type { Declarations } from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { combine } from '../declare/combination.js';
import { anyList, anyMap, each } from '../declare/properties.js';
import {
  autoTagged,
  dataPrefix,
  nodePrefix,
  service,
  structures,
  usual,
  type ServiceType,
} from './service.js';

const healthCheck = 'elb.Classic.healthCheck.healthCheck';
const policy = { LoadBalancerName: 'string?', PolicyName: 'string' };

function elb(types: { readonly [name: string]: ServiceType }): Declarations {
  return service(
    'elb',
    mapMembers(types, (type) => ({ ...type, properties: autoTagged })),
  );
}

export const loadBalancing = combine(
  elb({
    LoadBalancer: {
      module: 'load_balancer',
      config: { Name: 'string' },
      operations: `${usual} start=modify`,
    },
    TargetGroup: {
      module: 'target_group',
      config: {
        Name: 'string',
        ...each('string?', 'Protocol Port HealthCheckProtocol HealthCheckPort'),
      },
      operations: `${usual} start=modify`,
    },
    Listener: {
      module: 'listener',
      config: { Protocol: 'string', Port: 'integer', DefaultActions: anyList },
    },
    Rule: {
      module: 'rule',
      config: { Priority: 'integer', Conditions: anyList, Actions: anyList },
    },
    'Classic.LoadBalancer': {
      module: 'classic.load_balancer',
      config: { LoadBalancerName: 'string', Listeners: anyMap },
      operations: `${usual} start`,
    },
    'Classic.Listener': {
      module: 'classic.listener',
      config: { LoadBalancerName: 'string?', Listeners: anyMap },
    },
    'Classic.HealthCheck': {
      module: 'classic.health_check',
      config: { LoadBalancerName: 'string?', HealthCheck: `${dataPrefix}${healthCheck}` },
      operations: 'precreate=prepare create',
    },
    'Classic.Policy': {
      module: 'classic.policy',
      config: { ...policy, PolicyTypeName: 'string' },
      needsConfig: true,
    },
    'Classic.Policy.Stickiness': {
      from: `${nodePrefix}elb.Classic.Policy`,
      module: 'classic.policy',
      configName: 'elb.Classic.StickinessPolicy',
      config: { ...policy, CookieExpirationPeriod: 'integer?' },
      needsConfig: true,
      operations: `${usual} create=create_sticky start=start_sticky`,
    },
  }),
  structures({
    [healthCheck]: {
      Target: 'string',
      ...each('integer', 'Interval Timeout UnhealthyThreshold HealthyThreshold'),
    },
  }),
);
