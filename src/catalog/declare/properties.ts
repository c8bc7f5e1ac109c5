import type { PropertyDeclaration, PropertyDeclarations } from '../../model/library.js';
import { mapOf, type Value } from '../../model/value.js';

export const emptyString: PropertyDeclaration = ['string', ''];
export const off: PropertyDeclaration = ['boolean', false];
export const on: PropertyDeclaration = ['boolean', true];

/** These three have no type, so they accept more than their defaults suggest. */
export const anyText: PropertyDeclaration = ['any', ''];
export const anyMap: PropertyDeclaration = ['any', {}];
export const anyList: PropertyDeclaration = ['any', []];

/** Splits rows of names that are separated by spaces. */
export function words(...rows: readonly string[]): string[] {
  return rows.flatMap((row) => row.split(' ')).filter((word) => word !== '');
}

/** Gives several properties the same declaration. */
export function each(
  declaration: PropertyDeclaration,
  ...names: readonly string[]
): PropertyDeclarations {
  return mapOf(words(...names).map((name) => [name, declaration]));
}

type Subject = 'SELF' | 'SOURCE' | 'TARGET';

/** An input that defaults to a property of the node. */
export function ownProperty(...path: readonly string[]): readonly [string, Value] {
  return ['any', { get_property: ['SELF', ...path] }];
}

/** An input that defaults to an attribute. */
export function attribute(subject: Subject, ...path: readonly Value[]): readonly [string, Value] {
  return ['any', { get_attribute: [subject, ...path] }];
}

/** Inputs that default to the node's properties of the same names. */
export function ownProperties(...names: readonly string[]): PropertyDeclarations {
  return mapOf(words(...names).map((name) => [name, ownProperty(name)]));
}

/** Inputs that default to the attributes of the same names. */
export function attributes(subject: Subject, ...names: readonly string[]): PropertyDeclarations {
  return mapOf(words(...names).map((name) => [name, attribute(subject, name)]));
}

/** Gives a type to an input made by `ownProperty` or `attribute`. */
export function typed(type: string, [, fallback]: readonly [string, Value]): PropertyDeclaration {
  return [type, fallback];
}
