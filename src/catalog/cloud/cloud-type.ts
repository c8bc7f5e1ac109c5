import type { Mode } from '../../model/address.js';
import type { ExpressionMap } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import type { CloudNode } from './cloud-node.js';
import type { FieldTable } from './field-table.js';
import type { Fields, Notice } from './fields.js';

/** The node types of one Cloudify plugin, as resources of one provider. */
export interface CloudFamily {
  /** The name that its implementations start with. */
  readonly plugin: string;
  /** What its resources live in, for people. */
  readonly service: string;
  readonly provider: { readonly source: string; readonly version: string };
  /** How its `client_config` becomes the provider's settings, for a test to hold against the schema. */
  readonly client: FieldTable;
  /** What the tests apply its types to, in place of the service. */
  readonly imitation?: string;
  /** By node type. A derived type goes by its nearest ancestor here. */
  readonly types: ReadonlyMap<string, CloudType | RefusedType>;
  /** The properties that its types declare. Any other is the blueprint's own, and needs no mapping. */
  readonly properties: ReadonlySet<string>;
  /** The names under which a node's properties hold a credential, at any depth. */
  readonly credentials: ReadonlySet<string>;
  /** Whether a task, given without the plugin's name, is of a generation that `types` is about. */
  covers(task: string): boolean;
  /** What a node asks its service for. `creation` has the inputs of its creating operation. */
  configOf(instance: Instance, creation: Fields, notice: Notice): Fields;
  /** Reads what all its types share, after the type has had its turn. Gives the provider's settings. */
  settle(node: CloudNode): ExpressionMap;
}

/** Tasks go by the name of their function. */
export interface CloudType {
  /** The resource type to which messages send a user who needs more than the mapping has. */
  readonly resource: string;
  /** The tasks that its resources stand in for. Default: `create` and `delete`; null for none. */
  readonly creation?: string;
  readonly deletion?: string | null;
  /** Tasks of the node or its relationships, between spaces, that leave it nothing more to do. */
  readonly idleTasks?: string;
  /** Each table that it uses, so that a test can hold it against the provider's schema. */
  readonly tables?: readonly SchemaTable[];
  /** Whether the tests run it for real, apply it to an imitation of its service, or only plan it. */
  readonly tested: 'run' | 'applied' | 'planned';
  /** What differs from the plugin, for the type reference. */
  readonly notes?: string;
  /** Says what the node becomes. It must ask for all that the node may set. */
  build(node: CloudNode): void | Promise<void>;
}

export interface SchemaTable {
  readonly mode?: Mode;
  readonly type: string;
  readonly fields: FieldTable;
}

export interface RefusedType {
  /** Both are sentences. */
  readonly reason: string;
  readonly wayOut: string;
}
