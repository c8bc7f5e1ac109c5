import { isKnown } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import { typeAt } from '../../../model/value-type.js';
import { mapChildren, Unknown, type Value, type ValueMap } from '../../../model/value.js';

/** Says of each unknown whether it will be a list or a map, which plan JSON's masks show. */
export function outlineUnknowns(type: ValueType, value: ValueMap): ValueMap;
export function outlineUnknowns(type: ValueType, value: Value): Value;
export function outlineUnknowns(type: ValueType, value: Value): Value {
  if (typeof type === 'string' || isKnown(value)) return value;
  if (value instanceof Unknown)
    return new Unknown(type[0] === 'map' || type[0] === 'object' ? 'map' : 'list');
  return mapChildren(value, (child, step) =>
    outlineUnknowns(typeAt(type, [step]) ?? 'dynamic', child),
  );
}
