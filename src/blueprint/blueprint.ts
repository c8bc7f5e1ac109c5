import type { Locate } from '../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../model/expression.js';
import type {
  Operations,
  OutputDeclaration,
  ProviderImport,
  Relationship,
} from '../model/topology.js';
import type { ProviderType } from './imports/providers.js';
import type { PluginImport } from './imports/walk.js';
import type { InputDeclaration } from './inputs/declaration.js';
import type { Counts } from './scaling/counts.js';
import type { Scaling } from './scaling/levels.js';
import type { Fragment } from './syntax/fragment.js';
import type { Types } from './types/node-types.js';

/**
 * A valid blueprint with its imports merged and its types applied. It depends on no input, so the
 * functions in its expressions are still `Intrinsic`s, as they were written.
 */
export interface Blueprint {
  /** `cloudify_dsl_1_5`. */
  readonly version: string;
  readonly description?: string;
  readonly providers: readonly ProviderImport[];
  readonly plugins: readonly PluginImport[];
  readonly inputs: ReadonlyMap<string, InputDeclaration>;
  readonly types: Types;
  /** In declared order. */
  readonly nodes: ReadonlyMap<string, Node>;
  /**
   * How many instances each node has when inputs take their defaults, multiplied through
   * containment and groups. It lacks a node whose count needs an input that has no default.
   */
  readonly instanceCounts: ReadonlyMap<string, number>;
  /** The members of every group, whether it scales or not. */
  readonly groups: ReadonlyMap<string, readonly string[]>;
  readonly scaling: Scaling;
  /** Outputs and capabilities. */
  readonly outputs: readonly OutputDeclaration[];
  /** The names of the blueprint's custom workflows. */
  readonly workflows: readonly string[];
  readonly labels: ReadonlyMap<string, Expression>;
  readonly resourceTags: ExpressionMap;
  readonly displayName?: Expression;
}

export interface Node {
  readonly name: string;
  readonly type: string;
  /** The type and its ancestors, the root first. */
  readonly hierarchy: readonly string[];
  readonly providerType?: ProviderType;
  /** Whether its type takes undeclared properties. */
  readonly isOpen: boolean;
  /** With the type's defaults filled in. */
  readonly properties: ExpressionMap;
  readonly providerSettings?: ExpressionMap;
  /** The `lifecycle` section as it was written. */
  readonly lifecycle: ExpressionMap;
  readonly operations: Operations;
  readonly relationships: readonly NodeRelationship[];
  /** The node that this one is contained in. */
  readonly container?: string;
  /** Whether it is a Compute node. */
  readonly isHost: boolean;
  readonly counts: Counts;
  readonly fragment: Fragment;
  /** Takes a path into the node template. */
  readonly locate: Locate;
}

/** Here `target` is the name of a node. */
export type NodeRelationship = Relationship;
