import type { ValueType } from '../../../model/shape.js';
import { completeType, typeAt } from '../../../model/value-type.js';
import { isList, isMap, mapMembers, type Value } from '../../../model/value.js';

/** Reads a type from its JSON. An object's list of optional members is dropped. */
export function parseType(json: Value | undefined): ValueType {
  if (json === 'string' || json === 'number' || json === 'bool' || json === 'dynamic') return json;
  const [kind, inner] = isList(json) ? json : [];
  if (kind === 'list' || kind === 'set' || kind === 'map') return [kind, parseType(inner)];
  if (kind === 'object' && isMap(inner)) return [kind, mapMembers(inner, parseType)];
  if (kind === 'tuple' && isList(inner)) return [kind, inner.map(parseType)];
  throw new TypeError('a type is not one that Terraform has');
}

/** The type that HCL gives to a literal: a list is a tuple, and a map is an object. */
export function inferType(value: Value): ValueType {
  return completeType('dynamic', value);
}

/** The type one step further in, if there is such a step. */
export function childType(type: ValueType, step: string | number): ValueType | undefined {
  return typeAt(type, [step]);
}

export function kindOf(
  type: ValueType,
): Extract<ValueType, string> | Exclude<ValueType, string>[0] {
  return typeof type === 'string' ? type : type[0];
}

export function hasDynamic(type: ValueType): boolean {
  if (typeof type === 'string') return type === 'dynamic';
  if (type[0] === 'object') return Object.values(type[1]).some(hasDynamic);
  return type[0] === 'tuple' ? type[1].some(hasDynamic) : hasDynamic(type[1]);
}

/** Names a type for a message, in a blueprint's words. */
export function describeType(type: ValueType): string {
  if (type === 'bool') return 'true or false';
  if (typeof type === 'string') return type === 'dynamic' ? 'any value' : `a ${type}`;
  if (type[0] === 'tuple') return `a list of length ${type[1].length}`;
  return type[0] === 'object' || type[0] === 'map' ? 'a map' : 'a list';
}
