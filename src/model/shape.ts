import type { Mode } from './address.js';

/** A type as Terraform writes it in JSON. */
export type ValueType =
  | 'string'
  | 'number'
  | 'bool'
  | 'dynamic'
  | readonly ['list' | 'set' | 'map', ValueType]
  | readonly ['object', { readonly [name: string]: ValueType }]
  | readonly ['tuple', readonly ValueType[]];

/** What the rest of topoplan may know of a provider's schema: a resource, or one field of it. */
export interface Shape {
  readonly type: ValueType;
  readonly sensitive: boolean;
  /** Whether HCL would write this as a nested block, which plan JSON shows differently. */
  readonly isBlock: boolean;
  /** For a field: whether a blueprint must give it, whether it may, and whether the provider does. */
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  /** For a block: how many items it may hold. */
  readonly maxItems?: number;
  /** For a resource, a block or a nested attribute: the fields of each object in it. */
  readonly fields?: ReadonlyMap<string, Shape>;
}

/** The types that one provider offers. */
export interface Shapes {
  readonly settings: Shape;
  names(mode: Mode): Iterable<string>;
  find(mode: Mode, type: string): Shape | undefined;
}
