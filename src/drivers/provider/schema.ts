import { conceal, reveal } from '../../model/secret.js';
import type { Shape, ValueType } from '../../model/shape.js';
import {
  isMap,
  mapChildren,
  mapMembers,
  mapOf,
  member,
  Secret,
  type Value,
  type ValueMap,
} from '../../model/value.js';

export type Nesting = 'single' | 'group' | 'list' | 'set' | 'map';

export type Fields = ReadonlyMap<string, Field>;

/** An attribute or a nested block. It is `sensitive` when it is masked or write-only. */
export interface Field extends Shape {
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  /** Whether the schema calls it sensitive. */
  readonly masked: boolean;
  readonly writeOnly: boolean;
  /** For a block or a nested attribute, which also has `fields`. */
  readonly nesting?: Nesting;
  readonly fields?: Fields;
  readonly minItems: number;
  readonly maxItems: number;
}

/** A resource type, a data source or a provider's settings. */
export interface Schema extends Shape {
  readonly fields: Fields;
  readonly version: number;
}

/** What identifies a resource to its provider, apart from its attributes. */
export interface IdentitySchema {
  readonly type: ValueType;
  readonly version: number;
}

export function objectType(fields: Fields): ValueType {
  return ['object', mapOf([...fields].map(([name, { type }]) => [name, type]))];
}

export function nestedType(nesting: Nesting, fields: Fields): ValueType {
  return isSingle(nesting) ? objectType(fields) : [nesting, objectType(fields)];
}

export function isSingle(nesting: Nesting | undefined): nesting is 'single' | 'group' {
  return nesting === 'single' || nesting === 'group';
}

export function isReadOnly(field: Field): boolean {
  return field.computed && !field.optional;
}

/** What a field holds when it is left out. */
export function emptyValue({ isBlock, nesting, fields }: Field): Value {
  if (!isBlock || !fields || nesting === 'single') return null;
  if (nesting === 'group') return complete(fields, {});
  return nesting === 'map' ? {} : [];
}

/** The object with every field that it leaves out. */
export function complete(fields: Fields, object: ValueMap): ValueMap {
  return mapOf(
    [...fields].map(([name, field]) => [name, member(object, name) ?? emptyValue(field)]),
  );
}

/** Changes every field of an object, the innermost first. What was secret stays so. */
export function mapFields(
  fields: Fields,
  object: ValueMap,
  change: (field: Field, value: Value) => Value,
): ValueMap {
  return mapMembers(object, (value, name) => {
    const field = fields.get(name);
    if (!field) return value;
    const inner = field.fields;
    if (!inner) return change(field, value);
    const changeItem = (item: Value): Value =>
      inside(item, (plain) => (isMap(plain) ? mapFields(inner, plain, change) : plain));
    const changed = isSingle(field.nesting)
      ? changeItem(value)
      : inside(value, (items) => mapChildren(items, changeItem));
    return change(field, changed);
  });
}

function inside(value: Value, change: (plain: Value) => Value): Value {
  return value instanceof Secret ? conceal(change(reveal(value).value)) : change(value);
}

/** Providers may give null for a block that is absent, which the protocol writes as empty. */
export function withEmptyBlocks(fields: Fields, object: ValueMap): ValueMap {
  return mapFields(fields, object, (field, value) => value ?? emptyValue(field));
}

export function withoutWriteOnly(fields: Fields, object: ValueMap): ValueMap {
  return mapFields(fields, object, (field, value) => (field.writeOnly ? null : value));
}
