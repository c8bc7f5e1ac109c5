import type { Value } from './value.js';

/** The declarations that a blueprint can import with no file and no network. */
export interface Library {
  /** Takes an import without its namespace: a path, a URL or `plugin:NAME?version=...`. */
  find(reference: string): LibraryEntry | undefined;
}

export type LibraryEntry =
  /** Cloudify's `types.yaml`. */
  | { readonly kind: 'base'; load(): Promise<Declarations> }
  /** Two imports whose `load` gives the same object count as one. */
  | { readonly kind: 'plugin'; readonly name: string; load(): Promise<Declarations> }
  /** A Cloudify plugin that topoplan has no declarations for. */
  | { readonly kind: 'unsupported'; readonly name: string };

type Named<T> = { readonly [name: string]: T };

/** What a `types.yaml` or `plugin.yaml` declares. It is valid under every DSL version. */
export interface Declarations {
  /** The names that implementations start with, and where each one's operations run. */
  readonly plugins?: Named<Executor>;
  readonly dataTypes?: Named<DataTypeDeclaration>;
  readonly nodeTypes?: Named<NodeTypeDeclaration>;
  readonly relationships?: Named<RelationshipDeclaration>;
  /** Each workflow's mapping: `plugin.module.function`. */
  readonly workflows?: Named<string>;
  readonly policyTypes?: Named<PropertyDeclarations>;
  readonly policyTriggers?: Named<PropertyDeclarations>;
}

export type Executor = 'central_deployment_agent' | 'host_agent';

/**
 * A property's type, which is a primitive type, a data type, or `any` for none:
 *
 * - `'string'` must be given.
 * - `'string?'` may be left out.
 * - `['string', 'x']` has a default, which may hold intrinsic functions as a blueprint writes them.
 */
export type PropertyDeclaration = string | readonly [type: string, fallback: Value];

export type PropertyDeclarations = Named<PropertyDeclaration>;

export interface DataTypeDeclaration {
  /** The type that this one derives from. */
  readonly from?: string;
  readonly properties?: PropertyDeclarations;
}

export interface NodeTypeDeclaration extends DataTypeDeclaration {
  readonly interfaces?: InterfaceDeclarations;
}

export interface RelationshipDeclaration extends DataTypeDeclaration {
  readonly sourceInterfaces?: InterfaceDeclarations;
  readonly targetInterfaces?: InterfaceDeclarations;
}

/** Operations by interface and name. */
export type InterfaceDeclarations = Named<Named<OperationDeclaration>>;

/** An implementation, as `plugin.module.function`. The empty one disables what is inherited. */
export type OperationDeclaration =
  | string
  | {
      readonly implementation: string;
      readonly inputs?: PropertyDeclarations;
      readonly executor?: Executor;
    };
