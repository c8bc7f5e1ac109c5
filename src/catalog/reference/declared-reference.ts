import { isExpressionMap, type Expression } from '../../model/expression.js';
import type { PropertyReference, TypeReference, TypeSummary } from '../../model/type-reference.js';
import { member } from '../../model/value.js';
import { installOperations } from '../sequences.js';
import { asWritten, mustBeGiven, typeNameOf } from './declared-type.js';
import type { DeclaredType, Structure } from './declared-type.js';

/** Declared types by name. */
export type DeclaredTypes = ReadonlyMap<string, DeclaredType>;

export function declaredSummary({
  name,
  kind,
  family,
  operations,
  cloud,
}: DeclaredType): TypeSummary {
  const runnable =
    cloud?.kind !== 'refused' &&
    operations.every((it) => it.supported || !installOperations.includes(it.name));
  return { name, kind, family, runnable };
}

export function declaredReference(type: DeclaredType, types: DeclaredTypes): TypeReference {
  const original = originalOf(type, types);
  return {
    ...declaredSummary(type),
    ...(type.import !== undefined && { import: type.import }),
    ancestors: type.hierarchy.slice(0, -1).toReversed(),
    spellings: [...types.values()]
      .filter((other) => other !== type && originalOf(other, types) === original)
      .map(({ name }) => name),
    ...(type.cloud && { cloud: type.cloud }),
    properties: propertiesOf(type),
    operations: type.operations.map((operation) => ({
      ...operation,
      runs: installOperations.includes(operation.name),
    })),
  };
}

/** A data type's default is shown field by field, each over the field's own default. */
function propertiesOf({ properties }: Structure, defaults?: Expression): PropertyReference[] {
  return [...properties].map(([name, declared]) => {
    const given = isExpressionMap(defaults) ? member(defaults, name) : undefined;
    const property = given === undefined ? declared : { ...declared, default: given };
    const { type, default: fallback, description } = property;
    const fields = typeof type === 'object' ? propertiesOf(type, fallback) : undefined;
    const isSpread = fields !== undefined && isExpressionMap(fallback);
    return {
      name,
      type: typeNameOf(property),
      required: isSpread ? fields.some(({ required }) => required) : mustBeGiven(property),
      ...(fallback !== undefined && !isSpread && { default: asWritten(fallback) }),
      ...(description !== undefined && { description }),
      ...(fields && { fields }),
    };
  });
}

/** The name of the type that this one is a spelling of, or its own. */
function originalOf(type: DeclaredType, types: DeclaredTypes): string {
  const parent = types.get(type.hierarchy.at(-2) ?? '');
  return parent && respells(type, parent) ? originalOf(parent, types) : type.name;
}

/** A plugin respells a type by deriving one that ends in the same word and adds nothing. */
function respells(type: DeclaredType, parent: DeclaredType): boolean {
  const content = ({ operations, properties }: DeclaredType): string =>
    JSON.stringify([operations, propertiesOf({ name: '', properties })]);
  return (
    type.family === parent.family &&
    lastWordOf(type.name).toLowerCase() === lastWordOf(parent.name).toLowerCase() &&
    content(type) === content(parent)
  );
}

export function lastWordOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
