import type { Value, ValueMap } from '../../../model/value.js';
import { listAt, numberAt, plainAt, textAt } from './fields.js';
import { definitionKind, groupKindOf } from './object-name.js';

export type Status =
  { readonly kind: 'ready' } | { readonly kind: 'waiting' | 'failed'; readonly reason: string };

const ready: Status = { kind: 'ready' };

function waiting(reason: string): Status {
  return { kind: 'waiting', reason };
}

/** Whether a live object does its job, by the conventions of kstatus. */
export function statusOf(live: ValueMap): Status {
  if (textAt(live, 'metadata', 'deletionTimestamp')) return waiting('it is being deleted');
  const observed = numberAt(live, 'status', 'observedGeneration');
  const groupKind = groupKindOf(live);
  const isBehind =
    observed === undefined
      ? groupKind.endsWith('.apps') && rules.has(groupKind)
      : observed < (numberAt(live, 'metadata', 'generation') ?? 0);
  if (isBehind) return waiting('its controller has not seen this version yet');
  return (rules.get(groupKind) ?? byConditions)(live);
}

const rules = new Map<string, (live: ValueMap) => Status>([
  ['Deployment.apps', deployment],
  ['StatefulSet.apps', statefulSet],
  ['DaemonSet.apps', daemonSet],
  ['ReplicaSet.apps', replicaSet],
  ['ReplicationController', replicaSet],
  ['Job.batch', job],
  ['Pod', pod],
  ['Service', (live) => (textAt(live, 'spec', 'type') === 'LoadBalancer' ? address(live) : ready)],
  ['Ingress.networking.k8s.io', address],
  ['PersistentVolumeClaim', (live) => phase(live, ['Bound'], 'Lost')],
  ['PersistentVolume', (live) => phase(live, ['Available', 'Bound'], 'Failed')],
  [definitionKind, definition],
  ['APIService.apiregistration.k8s.io', (live) => requireCondition(live, 'Available')],
]);

function conditionOf(live: ValueMap, type: string, status?: string): Value | undefined {
  return listAt(live, 'status', 'conditions').find(
    (it) => textAt(it, 'type') === type && (!status || textAt(it, 'status') === status),
  );
}

function because(kind: 'waiting' | 'failed', condition: Value): Status {
  const parts = [textAt(condition, 'reason'), textAt(condition, 'message')].filter(Boolean);
  const state = `${textAt(condition, 'type')} is ${textAt(condition, 'status')}`;
  return { kind, reason: parts.join(': ') || state };
}

function requireCondition(live: ValueMap, type: string): Status {
  if (conditionOf(live, type, 'True')) return ready;
  const condition = conditionOf(live, type);
  return condition ? because('waiting', condition) : waiting(`it is not ${type} yet`);
}

function byConditions(live: ValueMap): Status {
  const stalled = conditionOf(live, 'Stalled', 'True');
  if (stalled) return because('failed', stalled);
  const reconciling = conditionOf(live, 'Reconciling', 'True');
  if (reconciling) return because('waiting', reconciling);
  const condition = conditionOf(live, 'Ready');
  if (!condition) return ready;
  const seen = numberAt(condition, 'observedGeneration') ?? Infinity;
  const isStale = seen < (numberAt(live, 'metadata', 'generation') ?? 0);
  return isStale ? waiting('its Ready condition is out of date') : requireCondition(live, 'Ready');
}

/** The first of the status's counts that falls short. */
function shortfall(live: ValueMap, wanted: number, counts: readonly string[]): Status | undefined {
  const countOf = (field: string): number => numberAt(live, 'status', field) ?? 0;
  const short = counts.find((field) => countOf(field) < wanted);
  return short ? waiting(`${short} is ${countOf(short)} of ${wanted}`) : undefined;
}

function replicasOf(live: ValueMap): number {
  return numberAt(live, 'spec', 'replicas') ?? 1;
}

function surplus(live: ValueMap): Status | undefined {
  const extra = (numberAt(live, 'status', 'replicas') ?? 0) - replicasOf(live);
  return extra > 0 ? waiting(`${extra} of its pods have yet to end`) : undefined;
}

function deployment(live: ValueMap): Status {
  const progress = conditionOf(live, 'Progressing') ?? null;
  if (textAt(progress, 'reason') === 'ProgressDeadlineExceeded') return because('failed', progress);
  const counts = ['updatedReplicas', 'readyReplicas', 'availableReplicas'];
  const unavailable = conditionOf(live, 'Available', 'False');
  return (
    shortfall(live, replicasOf(live), counts) ??
    surplus(live) ??
    (unavailable ? because('waiting', unavailable) : ready)
  );
}

function statefulSet(live: ValueMap): Status {
  const strategy = plainAt(live, 'spec', 'updateStrategy');
  const isManual = textAt(strategy, 'type') === 'OnDelete';
  const toUpdate = replicasOf(live) - (numberAt(strategy, 'rollingUpdate', 'partition') ?? 0);
  return (
    shortfall(live, replicasOf(live), ['readyReplicas']) ??
    shortfall(live, isManual ? 0 : toUpdate, ['updatedReplicas']) ??
    surplus(live) ??
    ready
  );
}

function daemonSet(live: ValueMap): Status {
  const isManual = textAt(live, 'spec', 'updateStrategy', 'type') === 'OnDelete';
  const counts = [
    ...(isManual ? [] : ['updatedNumberScheduled']),
    'numberReady',
    'numberAvailable',
  ];
  return shortfall(live, numberAt(live, 'status', 'desiredNumberScheduled') ?? 0, counts) ?? ready;
}

function replicaSet(live: ValueMap): Status {
  const counts = ['readyReplicas', 'availableReplicas'];
  return shortfall(live, replicasOf(live), counts) ?? surplus(live) ?? ready;
}

function job(live: ValueMap): Status {
  const failed = conditionOf(live, 'Failed', 'True');
  if (failed) return because('failed', failed);
  return plainAt(live, 'spec', 'suspend') === true ? ready : requireCondition(live, 'Complete');
}

function pod(live: ValueMap): Status {
  const isRunning = textAt(live, 'status', 'phase') === 'Running';
  return isRunning ? requireCondition(live, 'Ready') : phase(live, ['Succeeded'], 'Failed');
}

function phase(live: ValueMap, good: readonly string[], bad: string): Status {
  const current = textAt(live, 'status', 'phase') ?? 'Pending';
  if (good.includes(current)) return ready;
  const message = textAt(live, 'status', 'message');
  const reason = `its phase is ${current}${message ? `: ${message}` : ''}`;
  return { kind: current === bad ? 'failed' : 'waiting', reason };
}

function address(live: ValueMap): Status {
  const hasAddress = listAt(live, 'status', 'loadBalancer', 'ingress').length > 0;
  return hasAddress ? ready : waiting('its load balancer has no address yet');
}

function definition(live: ValueMap): Status {
  const clash = conditionOf(live, 'NamesAccepted', 'False');
  return clash ? because('failed', clash) : requireCondition(live, 'Established');
}
