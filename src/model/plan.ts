import type { ResourceAddress } from './address.js';
import type { Origin, ResourceObject } from './driver.js';
import type { Rollout } from './fleet.js';
import type { Path } from './path.js';
import type { StoredOutput, StoredResource } from './state.js';
import type { ValueMap } from './value.js';

/** What would change, as plain data. Steps are derived from it, and plan JSON is an export of it. */
export type Plan = {
  readonly goal: Goal;
  /** The drivers that made it, by the name that connections use. */
  readonly drivers: { readonly [driver: string]: Origin };
  /** State as it was found: moved, upgraded and refreshed. Apply records this first. */
  readonly prior: readonly StoredResource[];
  /** The pending operations that the refresh has settled, by `objectKey`. */
  readonly settled: readonly string[];
  readonly moves: readonly { readonly from: string; readonly to: string }[];
  readonly drift: readonly Drift[];
  /** In address order, with the resources that stay as they are. */
  readonly changes: readonly Change[];
  /** What cannot be planned until the rest is applied, or until its cluster answers. */
  readonly deferred: readonly Deferral[];
  readonly outputs: readonly OutputChange[];
  readonly rollout: Rollout | null;
  /** The ids of the clusters in each wave of a rollout. */
  readonly waves: readonly (readonly string[])[];
  /** The built-in types that it changes, and that have never been run against their service. */
  readonly untried?: readonly UntriedType[];
};

export type UntriedType = {
  readonly type: string;
  readonly service: string;
  /** How far the tests take it instead. */
  readonly tested: string;
};

/** Match the blueprint, delete everything, or only compare state with the world. */
export type Goal = 'converge' | 'destroy' | 'inspect';

/**
 * `read` is a look-up left until apply. `forget` drops from state a look-up, or an object that was
 * there before us.
 */
export type Action = 'no-op' | 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget';

export type Change = {
  readonly address: ResourceAddress;
  readonly driver: string;
  readonly action: Action;
  /** The object in `Plan.prior` that this is about. */
  readonly prior: {
    readonly key: string;
    readonly value: ValueMap;
    readonly deposed: boolean;
    readonly protect: boolean;
  } | null;
  readonly planned: ResourceObject | null;
  readonly reason: Reason | null;
  readonly replacePaths: readonly Path[];
  /** For a replacement: whether the old object is deleted last. */
  readonly createFirst: boolean;
  /** For an update: whether it lets go of some dependencies in a step of its own, before they go. */
  readonly releasesFirst?: boolean;
  /** For no change: whether it was not even compared, so that its record stays as it is. */
  readonly isHeld?: boolean;
  /** The keys of the stored objects that have the new one's name, and must be gone before it. */
  readonly awaits: readonly string[];
  /** Whether `planned` was made without the driver's word, as its settings were not known. */
  readonly previewed: boolean;
  /** Whether some of its inputs were unknown, so that policy has not seen all of it. */
  readonly isPartial: boolean;
  /** The parts of a failed deletion that the blueprint has repaired since. */
  readonly mended: readonly string[];
  readonly protect: boolean;
  /** The objects inside it, such as a Helm release's, with those that stay as they are. */
  readonly children: readonly ChildChange[];
};

export type ChildChange = {
  readonly address: ResourceAddress;
  readonly action: 'no-op' | 'create' | 'update' | 'replace' | 'delete' | 'forget';
  readonly before: ValueMap | null;
  readonly after: ValueMap | null;
  /** For one that is a resource in its own right, as a module's are: its provider's name. */
  readonly provider?: string;
  readonly createFirst?: boolean;
  readonly replacePaths?: readonly Path[];
  /** From a module's `moved` block. */
  readonly movedFrom?: ResourceAddress;
  /** From a module's `import` block: the `id` of the object that it takes over. */
  readonly importing?: ValueMap;
};

export type Reason =
  | { readonly kind: 'cannot-update' | 'tainted' | 'requested' }
  | { readonly kind: 'replaced-with'; readonly address: string }
  | { readonly kind: 'relocated'; readonly settings: readonly string[] }
  | { readonly kind: 'undeclared' | 'scaled-down' | 'unplaced' }
  | { readonly kind: 'inputs-unknown' | 'dependency-pending' };

export type Drift = {
  readonly address: ResourceAddress;
  readonly driver: string;
  readonly before: ValueMap;
  /** Null when the resource is gone. */
  readonly after: ValueMap | null;
};

export type Deferral = {
  readonly address: string;
  readonly reason: string;
  /** The id of its cluster, if it is placed. */
  readonly cluster?: string;
};

export type OutputChange = {
  readonly name: string;
  readonly action: 'no-op' | 'create' | 'update' | 'delete';
  readonly before: StoredOutput | null;
  /** Its value may be unknown. */
  readonly after: StoredOutput | null;
};

/** How many resources each action touches. */
export interface Summary {
  readonly create: number;
  readonly update: number;
  readonly replace: number;
  readonly delete: number;
}

export function summarize(
  changes: readonly (Pick<Change, 'action'> & Partial<Pick<Change, 'children'>>)[],
): Summary {
  const all = [...changes, ...changes.flatMap(({ children = [] }) => children.filter(isResource))];
  const count = (action: Action): number => all.filter((it) => it.action === action).length;
  return {
    create: count('create'),
    update: count('update'),
    replace: count('replace'),
    delete: count('delete'),
  };
}

export function isResource({ provider }: ChildChange): boolean {
  return provider !== undefined;
}

/** Whether a change is more than book-keeping. */
export function isEffective({ action, address }: Change): boolean {
  return action !== 'no-op' && (action !== 'forget' || address.mode === 'managed');
}

export function changesProtection({ action, prior, protect }: Change): boolean {
  return (action === 'no-op' || action === 'update') && prior !== null && prior.protect !== protect;
}

/** The deployment's own outputs, without those by which others read its Components. */
export function ownOutputs({ outputs }: Pick<Plan, 'outputs'>): OutputChange[] {
  return outputs.filter(({ before, after }) => (after ?? before)?.kind !== 'component');
}

/** Whether there is anything for a person to look at. */
export function hasChanges(plan: Plan): boolean {
  if (plan.goal === 'inspect') return plan.drift.length > 0;
  return (
    plan.changes.some((change) => isEffective(change) || changesProtection(change)) ||
    plan.outputs.some(({ action }) => action !== 'no-op') ||
    plan.moves.length > 0 ||
    plan.deferred.length > 0
  );
}
