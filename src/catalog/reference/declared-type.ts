import type { Mode } from '../../model/address.js';
import { Call, mapOperands, type Expression } from '../../model/expression.js';
import type { CloudReference, OperationReference } from '../../model/type-reference.js';
import type { Value } from '../../model/value.js';

/** A type with what it inherits filled in, as the parser builds it. */
export interface Structure {
  readonly name: string;
  readonly properties: ReadonlyMap<string, DeclaredProperty>;
}

export interface DeclaredProperty {
  /** The name of a primitive type, or a data type. Absent when any value will do. */
  readonly type?: string | Structure;
  readonly default?: Expression;
  readonly isRequired: boolean;
  readonly description?: string;
}

/** Where a type comes from. */
export interface Origin {
  readonly family: string;
  /** The line under `imports` that brings it. Absent for a blueprint's own type. */
  readonly import?: string;
}

export interface DeclaredType extends Structure, Origin {
  readonly kind: 'node' | 'relationship';
  /** The type and its ancestors, the root first. */
  readonly hierarchy: readonly string[];
  readonly operations: readonly DeclaredOperation[];
  readonly cloud?: CloudReference;
  readonly providerType?: { readonly source: string; readonly mode: Mode; readonly type: string };
}

export type DeclaredOperation = Omit<OperationReference, 'runs'>;

export function typesOfKind(
  kind: DeclaredType['kind'],
  types: readonly DeclaredType[],
): DeclaredType[] {
  return types.filter((type) => type.kind === kind);
}

export function mustBeGiven(property: DeclaredProperty): boolean {
  return property.isRequired && property.default === undefined;
}

export function typeNameOf({ type = 'any' }: DeclaredProperty): string {
  return typeof type === 'string' ? type : type.name;
}

const alwaysTakeList = new Set(['concat', 'merge', 'get_attributes_dict']);

/** A default as a blueprint writes it, with each function a map of one key. */
export function asWritten(expression: Expression): Value {
  if (!(expression instanceof Call)) return mapOperands(expression, asWritten) as Value;
  const args = expression.args.map(asWritten);
  const isBare = args.length === 1 && !alwaysTakeList.has(expression.name);
  return { [expression.name]: isBare ? (args[0] ?? null) : args };
}
