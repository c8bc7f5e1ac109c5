/**
 * A value in an attribute of dynamic type travels with its own type. In the *tagged* form of a
 * value each such slot is null, unknown or `{type, value}`, which is also how Terraform stores it.
 * The *plain* form, which the rest of topoplan sees, has the bare values.
 */
import { valueAt, withValueAt, type Path } from '../../../model/path.js';
import type { ValueType } from '../../../model/shape.js';
import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  member,
  type Value,
} from '../../../model/value.js';
import { orderSet } from './set-order.js';
import { childType, inferType, kindOf, parseType } from './type.js';

/** The type of the dynamic value at a path of the plain form. */
export type Slot = { readonly path: Path; readonly type: ValueType };

/** What a tagged dynamic slot holds. */
export function openSlot(tagged: Value): { type: ValueType; value: Value } | undefined {
  if (!isMap(tagged)) return undefined;
  return { type: parseType(member(tagged, 'type')), value: member(tagged, 'value') ?? null };
}

/** The plain form, with sets in order, and the slots that restore the tags, outermost first. */
export function untag(type: ValueType, tagged: Value): { value: Value; slots: Slot[] } {
  const slots: Slot[] = [];
  const walk = (current: ValueType, value: Value, path: Path): Value => {
    if (typeof value !== 'object' || value === null) return value;
    if (current === 'dynamic') {
      const slot = openSlot(value);
      if (!slot) return value;
      slots.push({ path, type: slot.type });
      return walk(slot.type, slot.value, path);
    }
    const ordered = inOrder(current, value);
    return mapChildren(ordered, (child, step) =>
      walk(childType(current, step) ?? 'dynamic', child, [...path, step]),
    );
  };
  return { value: walk(type, tagged, []), slots };
}

function inOrder(type: ValueType, tagged: Value): Value {
  if (typeof type === 'string' || type[0] !== 'set' || !isList(tagged)) return tagged;
  const ordered = orderSet(
    type[1],
    tagged.map((item) => ({ item, plain: untag(type[1], item).value })),
    ({ plain }) => plain,
  );
  return ordered.map(({ item }) => item);
}

/**
 * The tagged form. A slot that is not listed gets the type that its value suggests. Each object
 * comes out with exactly the members of its type.
 */
export function tag(type: ValueType, plain: Value, slots: readonly Slot[] = []): Value {
  const known = new Map(slots.map((slot) => [JSON.stringify(slot.path), slot.type]));
  const walk = (current: ValueType | undefined, value: Value, path: Path): Value => {
    if (current === 'dynamic') {
      const actual = known.get(JSON.stringify(path)) ?? inferType(value);
      return actual === 'dynamic' ? value : { type: actual, value: walk(actual, value, path) };
    }
    if (current === undefined || typeof current === 'string') return value;
    if (current[0] === 'object' && isMap(value)) {
      return mapMembers(current[1], (inner, name) =>
        walk(inner, member(value, name) ?? null, [...path, name]),
      );
    }
    return mapChildren(value, (child, step) =>
      walk(childType(current, step), child, [...path, step]),
    );
  };
  return walk(type, plain, []);
}

/** The tagged form of a value whose schema is no longer at hand. */
export function tagSlots(plain: Value, slots: readonly Slot[]): Value {
  return slots.reduceRight<Value>((whole, { path, type }) => {
    const value = valueAt(whole, path);
    return value === undefined ? whole : withValueAt(whole, path, { type, value });
  }, plain);
}

/** The start of a path, up to the first set on it. A set's items have no lasting address. */
export function upToSet(type: ValueType, path: Path, slots: readonly Slot[]): Path {
  let current: ValueType | undefined = type;
  for (const [depth, step] of path.entries()) {
    if (current === 'dynamic') {
      const start = JSON.stringify(path.slice(0, depth));
      current = slots.find((slot) => JSON.stringify(slot.path) === start)?.type;
    }
    if (current === undefined) break;
    if (kindOf(current) === 'set') return path.slice(0, depth);
    current = childType(current, step);
  }
  return path;
}
