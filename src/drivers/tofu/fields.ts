import { valueAt } from '../../model/path.js';
import { reveal } from '../../model/secret.js';
import { isMap, mapMembers, type Value, type ValueMap } from '../../model/value.js';

/** Null where there is nothing. What is secret stays so. */
export function at(value: Value, ...path: string[]): Value {
  return valueAt(value, path) ?? null;
}

export function plainAt(value: Value, ...path: string[]): Value {
  return reveal(at(value, ...path)).value;
}

/** Empty where there is no text. */
export function textAt(value: Value, ...path: string[]): string {
  const found = plainAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

/** Each member is secret if the whole is. */
export function membersAt(value: Value, key: string): ValueMap {
  const whole = plainAt(value, key);
  return isMap(whole) ? mapMembers(whole, (_, name) => at(value, key, name)) : {};
}
