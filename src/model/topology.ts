import type { FormerNames, InstanceAddress, Mode } from './address.js';
import type { Diagnostic, Locate } from './diagnostic.js';
import type { Expression, ExpressionMap } from './expression.js';
import type { App, Cluster } from './fleet.js';
import type { Path } from './path.js';
import type { Task } from './task.js';

/**
 * A blueprint with its inputs bound and its nodes expanded: what the language hands to the catalog.
 *
 * Its expressions hold no `get_input` or `get_property`. An input's value stands in place under a
 * `fromInput` label, already concealed if the input is secret, and `get_attribute` has become an
 * `attribute` call on one instance.
 */
export interface Topology {
  readonly inputs: readonly BoundInput[];
  readonly providers: readonly ProviderImport[];
  readonly instances: readonly Instance[];
  /** The app that each placed node belongs to. */
  readonly apps: ReadonlyMap<string, App>;
  /** The blueprint's `resource_tags`. */
  readonly resourceTags: ExpressionMap;
  /** Outputs and capabilities. */
  readonly outputs: readonly OutputDeclaration[];
  /** The values of its label `csys-obj-parent`, if it has that. */
  readonly environments?: readonly Expression[];
}

export interface BoundInput {
  readonly name: string;
  readonly value: Expression;
  readonly default?: Expression;
  readonly description?: string;
  readonly sensitive: boolean;
}

/** What a `provider:` import asks for. */
export interface ProviderRequirement {
  /** `[HOST/]NAMESPACE/TYPE`, in lower case. */
  readonly source: string;
  /** A Terraform version constraint. */
  readonly version?: string;
  readonly locate?: Locate;
}

export interface ProviderImport extends ProviderRequirement {
  readonly settings: ExpressionMap;
  /** Takes a path into `settings`. */
  readonly locateSetting: Locate;
  /** The Component whose blueprint imports it. */
  readonly within?: InstanceAddress;
}

export interface Instance {
  readonly address: InstanceAddress;
  /** Present when it is placed. Its expressions then hold this cluster's inputs. */
  readonly cluster?: Cluster;
  /** Present when it is inside a Component. */
  readonly home?: Home;
  /** Cloudify's node instance id. It survives scaling and `renamed_from`. */
  readonly id: string;
  /** Cloudify's node instance index. */
  readonly index: number;
  readonly type: string;
  /** The node's type and its ancestors, the root first. */
  readonly hierarchy: readonly string[];
  /** The blueprint's groups that list the node, if any do. */
  readonly groups?: readonly string[];
  /** Present when the type is, or derives from, a provider's resource or data source. */
  readonly providerType?: { readonly source: string; readonly mode: Mode; readonly type: string };
  /** With the type's defaults filled in. */
  readonly properties: ExpressionMap;
  /** The properties that hold a login. The catalog adds this. */
  readonly logins?: readonly string[];
  /** The node's own `provider` section. */
  readonly providerSettings?: ExpressionMap;
  readonly lifecycle: Lifecycle;
  readonly operations: Operations;
  /** In declared order, one for each target instance. */
  readonly relationships: readonly Relationship[];
  /** The canonical text of the Compute instance that this is, or is contained in. */
  readonly host?: string;
  /** Takes a path into the node template, such as `['properties', 'tags']`. */
  readonly locate: Locate;
}

/** The ids that a Component's deployment and its blueprint go by. */
export interface Home {
  readonly deployment: string;
  readonly blueprint: string;
}

export interface Lifecycle extends FormerNames {
  /** Absent when the blueprint does not say. */
  readonly protect?: boolean;
  readonly createBeforeDestroy: boolean;
  /** Paths into the properties. The empty path stands for all of them. */
  readonly ignoreChanges: readonly Path[];
}

/** A node or a scaling group, with the counts that the blueprint gives it. */
export interface Scalable {
  readonly name: string;
  readonly renamedFrom: readonly string[];
  /** The node or group in each instance of which it has its count. */
  readonly parent: string | undefined;
  readonly wanted: number;
  readonly least: number;
  readonly most: number;
  readonly locate: Locate;
}

export interface Relationship {
  readonly type: string;
  readonly hierarchy: readonly string[];
  /** The canonical text of the target instance. */
  readonly target: string;
  readonly isContainment: boolean;
  readonly properties: ExpressionMap;
  readonly sourceOperations: Operations;
  readonly targetOperations: Operations;
  readonly locate: Locate;
}

/** Operations that have an implementation, by full name: `cloudify.interfaces.lifecycle.create`. */
export type Operations = ReadonlyMap<string, Operation>;

export interface Operation {
  readonly implementation: Implementation;
  readonly inputs: ExpressionMap;
  /** `auto` is the host's agent where there is a host, and otherwise the machine that applies. */
  readonly executor: 'auto' | 'central_deployment_agent' | 'host_agent';
  readonly maxRetries?: number;
  /** In seconds, as is `timeout`. */
  readonly retryInterval?: number;
  readonly timeout?: number;
  readonly timeoutRecoverable?: boolean;
  readonly locate: Locate;
  /** The catalog adds one of these two, or neither where it has no implementation. */
  readonly task?: Task;
  readonly refusal?: readonly Diagnostic[];
  /** With either: what it comes to with other inputs, or undefined if there is then nothing to run. */
  readonly rebind?: (inputs: ExpressionMap) => Promise<Operation | undefined>;
}

export type Implementation =
  /** `path` is relative to the main blueprint's folder, or a URL. */
  | { readonly kind: 'script'; readonly path: string }
  | { readonly kind: 'inline'; readonly text: string }
  | { readonly kind: 'plugin'; readonly plugin: string; readonly task: string };

/** `component` is an output or capability of a Component, which only other deployments read. */
export type OutputKind = 'output' | 'capability' | 'component';

export interface OutputDeclaration {
  readonly name: string;
  readonly kind: OutputKind;
  readonly value: Expression;
  readonly description?: string;
  readonly locate: Locate;
}
