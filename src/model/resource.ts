import type { ResourceAddress } from './address.js';
import type { Locate } from './diagnostic.js';
import type { Expression, ExpressionMap } from './expression.js';
import type { App } from './fleet.js';
import type { Path } from './path.js';
import type { ValueType } from './shape.js';
import type { Lifecycle, OutputKind } from './topology.js';
import type { Value, ValueMap } from './value.js';

/** Everything that should exist: what the catalog hands to the engine. Its graph has no cycle. */
export interface Desired {
  /** By canonical address. */
  readonly resources: ReadonlyMap<string, Resource>;
  /** Every connection that the blueprint declares, used or not. */
  readonly connections: readonly Connection[];
  readonly outputs: readonly Output[];
  /** The app that each placed node belongs to, under its former names too. */
  readonly apps: ReadonlyMap<string, App>;
}

export const nothingDesired: Desired = {
  resources: new Map(),
  connections: [],
  outputs: [],
  apps: new Map(),
};

/** One thing that a driver owns. */
export interface Resource {
  readonly address: ResourceAddress;
  readonly connection: Connection;
  /** Worked out at plan, and again at apply. */
  readonly inputs: ExpressionMap;
  /**
   * What the driver needs only when a step runs. It is stored for deletion, and the
   * driver evaluates the parts that it wants. Its references order nothing.
   */
  readonly late: ExpressionMap;
  /** Whether it only asks for work on the stored object, whose record it leaves as it is. */
  readonly isErrand?: boolean;
  /** For a look-up: whether its answer stands until the question changes, or it is to be replaced. */
  readonly isPinned?: boolean;
  /** Whether the steps of other resources show in its value. */
  readonly isEntangled?: boolean;
  readonly importId?: ImportId;
  /** The resources that come first, with all that `inputs` and the connection refer to. */
  readonly dependencies: readonly string[];
  /** The resources whose replacement replaces this too: dependencies, or now and then a dependent. */
  readonly replaceWith: readonly string[];
  /** The resources on which this one's steps may write. */
  readonly amends: readonly string[];
  /** Here `ignoreChanges` holds paths into `inputs`. */
  readonly lifecycle: Lifecycle;
  /** Takes a path into `inputs`. */
  readonly locate: Locate;
}

/**
 * Gives the id by which a resource that Cloudify has made is imported, or null if there is none.
 * A map has that `id`, beside secret attributes that only a creation gives.
 * For a pinned look-up, it gives the inputs that find the answer that Cloudify had.
 */
export type ImportId = (adoptee: Adoptee) => Value | Promise<Value>;

/** What is known of a resource that is being adopted. No value here is concealed. */
export interface Adoptee {
  /** A runtime property that Cloudify kept of its instance, or null. */
  readonly property: (...path: Path) => Value;
  /** The resource's inputs, with all that they read worked out. */
  readonly inputs: ValueMap;
  /** Reads a data source of the resource's provider. */
  readonly lookUp: (type: string, inputs: ValueMap) => Promise<ValueMap>;
}

/** A driver with its settings. Resources whose settings come out equal share one session. */
export interface Connection {
  /** `operation`, `kubernetes` or `provider:SOURCE`. */
  readonly driver: string;
  /** The instance or cluster that has settings of its own, or empty for the driver's default ones. */
  readonly name: string;
  readonly settings: ExpressionMap;
  /**
   * Whether the place comes from the user's surroundings and not from the project. A change of
   * place is then a slip, and is refused.
   */
  readonly isAmbient?: boolean;
  /** Takes a path into `settings`. */
  readonly locate?: Locate;
}

export interface Output {
  readonly name: string;
  readonly kind: OutputKind;
  readonly value: Expression;
  /** What is known of the type before the value is. The value fills in each `dynamic`. */
  readonly type: ValueType;
}

const providerPrefix = 'provider:';

/** The two public registries serve the same providers, so naming either moves no resource. */
export function providerDriver(source: string): string {
  return providerPrefix + source.replace(/^registry\.(opentofu\.org|terraform\.io)\//, '');
}

/** The source of the provider that a driver's name stands for, if it is a provider's. */
export function providerSourceOf(driver: string): string | undefined {
  return driver.startsWith(providerPrefix) ? driver.slice(providerPrefix.length) : undefined;
}

/** Providers that have left HashiCorp's namespace, under which conda-forge still files them. */
const movedProviders = new Map([
  ['hashicorp/docker', 'kreuzwerker/docker'],
  ['hashicorp/openstack', 'terraform-provider-openstack/openstack'],
]);

export function currentSource(source: string): string {
  return movedProviders.get(source) ?? source;
}

/** Takes `NAMESPACE/TYPE`, and gives it with any name that it had before. */
export function namesOfProvider(name: string): string[] {
  const former = [...movedProviders].filter(([, current]) => current === name);
  return [name, ...former.map(([it]) => it)];
}
