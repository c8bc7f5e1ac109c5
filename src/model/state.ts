import { formatAddress, type ResourceAddress } from './address.js';
import type { Standing } from './composition.js';
import type { ResourceObject } from './driver.js';
import type { ExpressionMap } from './expression.js';
import type { Placements } from './fleet.js';
import type { Amendment } from './amendment.js';
import type { ValueType } from './shape.js';
import type { OutputKind } from './topology.js';
import type { Value, ValueMap } from './value.js';

/** All that is remembered of one deployment. It is enough to delete everything in it. */
export type State = {
  /** Tells this deployment from any other of its name. Null until something is stored. */
  readonly lineage: string | null;
  readonly revision: number;
  readonly resources: readonly StoredResource[];
  readonly pending: readonly PendingOperation[];
  readonly outputs: StoredOutputs;
  readonly decisions: Decisions;
};

export const emptyState: State = {
  lineage: null,
  revision: 0,
  resources: [],
  pending: [],
  outputs: {},
  decisions: { instanceIds: {}, instanceIndexes: {}, placements: {}, counts: {} },
};

export type StoredResource = {
  readonly address: ResourceAddress;
  /** The revision that created it. With the address, this tells an object from its replacement. */
  readonly born: number;
  readonly connection: StoredConnection;
  readonly object: ResourceObject;
  readonly late: ExpressionMap;
  /** The `born` of each dependency, by address. */
  readonly dependencies: { readonly [address: string]: number };
  readonly amends: readonly string[];
  /** What other resources' steps have written over `object.value`. */
  readonly amendments: readonly Amendment[];
  readonly protect: boolean;
  /** Its replacement exists, and it waits to be deleted. */
  readonly deposed: boolean;
  /** Its creation failed part way, so it can only be replaced. */
  readonly tainted: boolean;
  /** The next attempt takes up the blueprint's repairs, so that a broken teardown is no dead end. */
  readonly deleteFailed: boolean;
};

export type StoredConnection = {
  readonly driver: string;
  readonly name: string;
  /** Of the driver. */
  readonly version: string;
  /** Where the resource lives, by value. */
  readonly identity: ValueMap;
  /** The other settings. Secrets' names and references stay in them, as credentials rotate. */
  readonly settings: ExpressionMap;
};

/** A side effect that was begun, and whose end was not recorded. */
export type PendingOperation = {
  readonly operation: 'create' | 'update' | 'delete';
  readonly resource: StoredResource;
};

export type StoredOutputs = { readonly [name: string]: StoredOutput };

export type StoredOutput = {
  readonly kind: OutputKind;
  readonly value: Value;
  readonly type: ValueType;
};

/** Choices that one plan makes and the next must keep. Apply stores them. */
export type Decisions = {
  /** The instance ids that cannot be derived from today's address, by node and slot. */
  readonly instanceIds: { readonly [instance: string]: string };
  /** The index of each instance but a node's first, by node and slot. */
  readonly instanceIndexes: { readonly [instance: string]: number };
  readonly placements: Placements;
  /** What `scale` has set, by node or group, as `formatNode` names one. */
  readonly counts: { readonly [name: string]: ScaledCount };
  /** Absent where it uses no other deployment and has no Component. */
  readonly standing?: Standing;
  /** The names that it had before it was imported or adopted. Its identities derive from these. */
  readonly origin?: {
    readonly project: string;
    readonly deployment: string;
    readonly tenant?: string;
  };
};

export type ScaledCount = {
  readonly count: number;
  /** The blueprint's counts that it stands in for, of which a fleet may have several. Empty for any. */
  readonly over: readonly number[];
};

/** One atomic change to state. */
export type Entry =
  | { readonly kind: 'begin'; readonly pending: PendingOperation }
  | {
      readonly kind: 'record';
      /** By `objectKey`, as is `settle`. Removal comes first. */
      readonly remove: readonly string[];
      readonly put: readonly StoredResource[];
      /** The pending operations that this ends. */
      readonly settle: readonly string[];
    }
  | { readonly kind: 'outputs'; readonly outputs: StoredOutputs }
  | { readonly kind: 'decisions'; readonly decisions: Decisions };

export function recordEntry(parts: Partial<Omit<Entry & { kind: 'record' }, 'kind'>>): Entry {
  return { kind: 'record', remove: [], put: [], settle: [], ...parts };
}

export function objectKey({ address, born }: Pick<StoredResource, 'address' | 'born'>): string {
  return `${formatAddress(address)}#${born}`;
}
