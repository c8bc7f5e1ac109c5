import { failure, type TopoplanError } from '../../model/diagnostic.js';
import { reveal } from '../../model/secret.js';
import { isMap, meaningOf, member, Unknown, type Value, type ValueMap } from '../../model/value.js';

/** The engine may conceal any member of an object, so each is read through this. */
export function plainAt(map: ValueMap, name: string): Value {
  return meaningOf(reveal(member(map, name) ?? null).value);
}

/** Undefined where it is unset or unknown. */
export function textAt(map: ValueMap, name: string): string | undefined {
  const value = plainAt(map, name);
  return typeof value === 'string' ? value : undefined;
}

export function mapAt(map: ValueMap, name: string): ValueMap {
  const value = plainAt(map, name);
  return isMap(value) ? value : {};
}

/** Undefined where it is unknown. */
export function integerAt(
  inputs: ValueMap,
  name: string,
  least: number,
  most: number,
): number | undefined {
  const value = plainAt(inputs, name);
  if (value instanceof Unknown) return undefined;
  const isInteger = typeof value === 'number' && Number.isInteger(value);
  if (isInteger && value >= least && value <= most) return value;
  throw invalid(name, `must be a whole number from ${least} to ${most}`);
}

export function requireText(inputs: ValueMap, name: string, form: RegExp, rule: string): void {
  const value = plainAt(inputs, name);
  if (value instanceof Unknown || (typeof value === 'string' && form.test(value))) return;
  throw invalid(name, rule);
}

export function invalid(name: string, rule: string): TopoplanError {
  return failure('invalid-property', `${name} ${rule}.`, { path: [name] });
}
