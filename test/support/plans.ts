import type { ResourceAddress } from '../../src/model/address.js';
import type { Action, Change, Plan } from '../../src/model/plan.js';
import type { Value, ValueMap } from '../../src/model/value.js';
import { planText } from '../../src/report/plan-text.js';

export function edges(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `p+edge-${index + 1}`);
}

export function placedAt(cluster: string, type = 'kubernetes_manifest'): ResourceAddress {
  return {
    mode: 'managed',
    type,
    instance: { node: 'web', cluster, indexes: [], slot: [] },
    part: '',
  };
}

/** The value of a `kubernetes_manifest`. */
export function deployment(image: Value, uid: string) {
  const metadata = { name: 'web', namespace: 'shop' };
  const manifest = { kind: 'Deployment', metadata, spec: { containers: [{ image }] } };
  return { manifest, uid, preexisting: false, object: { ...manifest, uid } };
}

export function changeOf(
  address: ResourceAddress,
  action: Action,
  before: ValueMap | null,
  after: ValueMap | null,
): Change {
  return {
    address,
    driver: 'kubernetes',
    action,
    prior: before && { key: '', value: before, deposed: false, protect: false },
    planned: after && { value: after, inputs: {}, memo: {}, schemaVersion: 0 },
    reason: null,
    replacePaths: [],
    createFirst: false,
    previewed: false,
    mended: [],
    awaits: [],
    protect: false,
    children: [],
  };
}

/** The text of a plan that holds nothing but these parts. */
export function textOf(parts: Partial<Plan>): string {
  const nothing = { prior: [], settled: [], moves: [], drift: [], changes: [], deferred: [] };
  const plan: Plan = {
    goal: 'converge',
    drivers: {},
    ...nothing,
    outputs: [],
    rollout: null,
    waves: [],
    ...parts,
  };
  return planText(plan, { color: false, showSensitive: false });
}
