/** Builds provider schemas by hand, for unit tests. */
import {
  nestedType,
  objectType,
  type Field,
  type Fields,
  type Nesting,
  type Schema,
} from '../../src/drivers/provider/schema.js';
import type { ValueType } from '../../src/model/shape.js';

type Members = Readonly<Record<string, Field>>;

/** Optional, unless the traits say otherwise. */
export function attribute(type: ValueType, traits: Partial<Field> = {}): Field {
  const { required = false, masked = false, writeOnly = false } = traits;
  return {
    type,
    isBlock: false,
    required,
    optional: !required,
    computed: false,
    sensitive: masked || writeOnly,
    masked,
    writeOnly,
    minItems: 0,
    maxItems: Infinity,
    ...traits,
  };
}

export const readOnly: Partial<Field> = { computed: true, optional: false };

export function nested(nesting: Nesting, members: Members, traits: Partial<Field> = {}): Field {
  const fields = fieldsOf(members);
  return attribute(nestedType(nesting, fields), { nesting, fields, ...traits });
}

export function block(nesting: Nesting, members: Members, traits: Partial<Field> = {}): Field {
  return nested(nesting, members, { isBlock: true, ...traits });
}

export function fieldsOf(members: Members): Fields {
  return new Map(Object.entries(members));
}

export function schemaOf(members: Members): Schema {
  const fields = fieldsOf(members);
  return { fields, type: objectType(fields), version: 0, sensitive: false, isBlock: false };
}
