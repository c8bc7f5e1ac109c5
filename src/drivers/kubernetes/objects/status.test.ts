import { expect, test } from 'vitest';
import type { ValueMap } from '../../../model/value.js';
import { statusOf } from './status.js';

const is = (type: string, status = 'True') => ({ conditions: [{ type, status }] });
const seen = { observedGeneration: 2 };
const two = { ...seen, replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 };
const partitioned = { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } };

test.each<[string, string, ValueMap, ValueMap, string]>([
  ['v1', 'ConfigMap', {}, {}, 'ready'],
  ['apps/v1', 'Deployment', { replicas: 0 }, {}, 'waiting'],
  ['apps/v1', 'Deployment', { replicas: 2 }, two, 'ready'],
  ['apps/v1', 'Deployment', { replicas: 2 }, { ...two, observedGeneration: 1 }, 'waiting'],
  ['apps/v1', 'Deployment', { replicas: 2 }, { ...two, replicas: 3 }, 'waiting'],
  ['apps/v1', 'StatefulSet', { replicas: 2 }, { ...two, updatedReplicas: 1 }, 'waiting'],
  ['apps/v1', 'StatefulSet', partitioned, { ...two, updatedReplicas: 1 }, 'ready'],
  ['apps/v1', 'DaemonSet', {}, { ...seen, desiredNumberScheduled: 1 }, 'waiting'],
  ['apps/v1', 'DaemonSet', {}, { ...seen, desiredNumberScheduled: 0 }, 'ready'],
  ['batch/v1', 'Job', {}, { active: 1 }, 'waiting'],
  ['batch/v1', 'Job', {}, is('Complete'), 'ready'],
  ['batch/v1', 'Job', {}, is('Failed'), 'failed'],
  ['v1', 'Pod', {}, { phase: 'Running', ...is('Ready', 'False') }, 'waiting'],
  ['v1', 'Pod', {}, { phase: 'Running', ...is('Ready') }, 'ready'],
  ['v1', 'Pod', {}, { phase: 'Failed' }, 'failed'],
  ['v1', 'Service', { type: 'ClusterIP' }, {}, 'ready'],
  ['v1', 'Service', { type: 'LoadBalancer' }, { loadBalancer: {} }, 'waiting'],
  ['networking.k8s.io/v1', 'Ingress', {}, { loadBalancer: { ingress: [{ ip: '::1' }] } }, 'ready'],
  ['example.test/v1', 'Job', {}, is('Ready', 'False'), 'waiting'],
  ['example.test/v1', 'Job', {}, is('Stalled'), 'failed'],
])('%s %s with %j and %j is %s', (apiVersion, kind, spec, status, expected) => {
  const live = { apiVersion, kind, metadata: { generation: 2 }, spec, status };
  expect(statusOf(live).kind).toBe(expected);
});
