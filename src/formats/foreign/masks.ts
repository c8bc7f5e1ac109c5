import { childAt } from '../../model/path.js';
import { conceal, reveal } from '../../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  mapOf,
  member,
  Secret,
  someChild,
  unknown,
  type Value,
} from '../../model/value.js';

/** Terraform marks parts of a value with a mask: the same shape, with `true` at those parts. */

export function marksAnything(mask: Value): boolean {
  return mask === true || someChild(mask, marksAnything);
}

/** A value whose shape is not the mask's is concealed whole, as the marked part could be anywhere. */
export function concealMasked(value: Value, mask: Value): Value {
  if (value instanceof Secret || !marksAnything(mask)) return value;
  if (mask === true) return conceal(value);
  if ((isList(value) && isList(mask)) || (isMap(value) && isMap(mask))) {
    return mapChildren(value, (child, step) => concealMasked(child, childAt(mask, step) ?? false));
  }
  return value === null ? null : conceal(value);
}

/** As `concealMasked`, but a resource stays a map even when all of it is marked. */
export function concealAttributes(attributes: Value, mask: Value): Value {
  if (mask === true && isMap(attributes)) return mapMembers(attributes, conceal);
  return concealMasked(attributes, mask);
}

/** Puts back the unknown parts, which the JSON leaves out or writes as null. */
export function withUnknowns(value: Value, mask: Value): Value {
  if (!marksAnything(mask)) return value;
  if (value instanceof Secret) return conceal(withUnknowns(reveal(value).value, mask));
  if (isList(mask)) {
    const items = isList(value) ? value : [];
    const length = Math.max(items.length, mask.length);
    return Array.from({ length }, (_, at) => withUnknowns(items[at] ?? null, mask[at] ?? false));
  }
  if (!isMap(mask)) return unknown;
  const known = isMap(value) ? value : {};
  const marked = Object.entries(mask)
    .filter(([, part]) => marksAnything(part))
    .map(([key, part]) => [key, withUnknowns(member(known, key) ?? null, part)] as const);
  return mapOf([...Object.entries(known), ...marked]);
}
