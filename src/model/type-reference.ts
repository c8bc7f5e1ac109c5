import type { Value } from './value.js';

/** A type as a list shows it. */
export type TypeSummary = {
  /** As a template's `type` names it. */
  readonly name: string;
  readonly kind: 'node' | 'relationship' | 'resource' | 'data-source';
  /** `base`, a plugin such as `aws`, a provider such as `hashicorp/aws`, or `blueprint`. */
  readonly family: string;
  /** Whether `plan` supports each operation of the type that it would have to run. */
  readonly runnable: boolean;
};

/** All that is known of one type, with what it inherits filled in. */
export type TypeReference = TypeSummary & {
  /** The line under `imports` that brings it. Absent for a blueprint's own type. */
  readonly import?: string;
  /** The parent first. */
  readonly ancestors: readonly string[];
  /** Other names for the same type. */
  readonly spellings: readonly string[];
  /** For a cloud plugin's node type. */
  readonly cloud?: CloudReference;
  readonly properties: readonly PropertyReference[];
  readonly operations: readonly OperationReference[];
};

export type CloudReference =
  | { readonly kind: 'refused'; readonly reason: string; readonly wayOut: string }
  | {
      readonly kind: 'mapped';
      readonly provider: string;
      /** The main one of the provider's types that it becomes. */
      readonly resource: string;
      /** How far the tests take it. */
      readonly tested: string;
      /** Whether it has never been run against its service. */
      readonly isUntried: boolean;
      readonly notes?: string;
    };

/** A property, a field of a data type, or a provider's attribute or block. */
export type PropertyReference = {
  readonly name: string;
  readonly type: string;
  /** Whether a template must give it. */
  readonly required: boolean;
  readonly default?: Value;
  readonly description?: string;
  /** Whether the provider gives it a value when the template does not. */
  readonly computed?: boolean;
  /** Whether only the provider can give it a value. */
  readonly readOnly?: boolean;
  readonly sensitive?: boolean;
  readonly block?: boolean;
  readonly fields?: readonly PropertyReference[];
};

export type OperationReference = {
  /** `cloudify.interfaces.lifecycle.create`. */
  readonly name: string;
  /** For a relationship's operation. */
  readonly side?: 'source' | 'target';
  readonly implementation: string;
  /** The names of its inputs. */
  readonly inputs: readonly string[];
  /** Whether topoplan can run the implementation. */
  readonly supported: boolean;
  /** Whether install, update or uninstall runs it. */
  readonly runs: boolean;
};
