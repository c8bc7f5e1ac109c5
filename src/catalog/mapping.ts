import type { Mode } from '../model/address.js';
import type { Diagnostic, Locate } from '../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../model/expression.js';
import type { Files } from '../model/files.js';
import type { Path } from '../model/path.js';
import type { UntriedType } from '../model/plan.js';
import type { Connection, Resource } from '../model/resource.js';
import type { StoredResource } from '../model/state.js';
import type { Instance, ProviderRequirement } from '../model/topology.js';
import type { CloudReference } from '../model/type-reference.js';

/** How the nodes of one built-in plugin become resources, which stand in for the plugin's tasks. */
export interface Mapping {
  /** The name that the plugin's implementations start with, such as `kubernetes`. */
  readonly plugin: string;
  /** The provider whose resources it makes, if it makes any one's. */
  readonly provider?: ProviderRequirement;
  /** For such a mapping: what becomes of a node type, given with its ancestors. */
  describe?(hierarchy: readonly string[]): CloudReference | undefined;
  /** Whether `map` accounts for a task, given without the plugin's name. Any other is a gap. */
  covers(task: string): boolean;
  /**
   * Undefined for an instance that is none of this plugin's. It runs before anything is known of
   * other resources, so properties still hold `attribute` calls, and so may what it returns. A
   * mistake throws a `TopoplanError`.
   */
  map(instance: Instance, context: MappingContext): Promise<Mapped | undefined>;
}

export interface MappingContext {
  readonly deployment: string;
  /** The names that the deployment was made under, which names and tags in a cloud are built from. */
  readonly origin: { readonly tenant: string; readonly deployment: string };
  readonly resourceTags: ExpressionMap;
  readonly instances: readonly Instance[];
  /** What state has of an instance, also under a former name or count. */
  stored(instance: Instance): readonly StoredResource[];
  /** Takes the canonical text of an instance, such as a relationship's target. */
  instanceAt(text: string): Instance;
  /** The blueprint's files. A saved plan holds all that is read through this. */
  readonly files: Files;
  /** Takes a path from the blueprint's folder, and gives it from the project's. */
  projectPath(path: string): string;
  warn(diagnostic: Diagnostic): void;
}

export interface Mapped {
  /** Scripts bound to an earlier operation run before the resources exist, and others after. */
  readonly standsFor: 'create' | 'configure' | 'start';
  readonly resources: readonly MappedResource[];
  /** Whether to read an attribute that neither `attributes`, a property nor a script gives is an error. */
  readonly isComplete?: boolean;
  /** The concealed parts of its properties, whether or not a resource takes them. */
  readonly credentials?: readonly Expression[];
  readonly untried?: UntriedType;
  /** Whether it is a Component, whose inside stands where its resources would. */
  readonly encloses?: boolean;
  /**
   * The runtime properties that blueprints read. `read` gives a part of the value of the resource
   * at an index. `path` is as much of the way into the attribute as is known, and may be used to
   * take a shorter way; the result is what lies at `path`, or null where nothing does.
   */
  readonly attributes: ReadonlyMap<string, (read: ReadResource, path: Path) => Expression>;
}

export type ReadResource = (index: number, path: Path) => Expression;

export interface MappedResource extends Pick<Resource, 'importId' | 'isPinned'> {
  readonly mode: Mode;
  readonly type: string;
  /** Stable under edits, and unique among the instance's resources. Empty for a sole one. */
  readonly part: string;
  /** Whether it is what the instance's contents live in, so that they are replaced with it. A sole one is. */
  readonly isMain?: boolean;
  readonly inputs: ExpressionMap;
  /** Resources with the same driver and name share the first one's. */
  readonly connection: Connection;
  /** The instance's other resources that come first, though `inputs` does not read them. */
  readonly after?: Expression;
  /** The node's `ignore_changes`, as paths into `inputs`. */
  readonly ignoreChanges: readonly Path[];
  /** The parts of `inputs` and of the settings that are secret, so the inputs that feed them are. */
  readonly sensitive: readonly Expression[];
  /**
   * Names of things, such as a namespace. On one cluster, a resource comes after any that provides
   * a name that it requires, unless that would close a cycle.
   */
  readonly provides: readonly string[];
  readonly requires: readonly string[];
  /** A `get_secret` of one of these, anywhere in the plan, reads this resource and not the store. */
  readonly writes?: readonly WrittenSecret[];
  /** Takes a path into `inputs`. */
  readonly locate: Locate;
}

export interface WrittenSecret {
  readonly name: Expression;
  /** Where the resource's value has the secret's text. */
  readonly path: Path;
  /** Further inputs for when other resources write the name too. Without them, that is a mistake. */
  readonly whenShared?: ExpressionMap;
}
