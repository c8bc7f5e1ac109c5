import type { Mode } from '../../../model/address.js';
import { reveal } from '../../../model/secret.js';
import { isList, mapChildren, unknown, type Value, type ValueMap } from '../../../model/value.js';
import { complete, mapFields, withoutWriteOnly, type Field, type Schema } from '../schema.js';
import { tag, untag } from '../values/dynamic.js';
import { concealValue } from '../values/sensitivity.js';

/**
 * What can be said of an object without asking its provider. A data source fills in its computed
 * attributes. A resource may also be given a default, or a whole block, wherever one is unset.
 */
export function preview(schema: Schema, mode: Mode, inputs: ValueMap): ValueMap {
  const { fields, type } = schema;
  const config = complete(fields, reveal(inputs).value);
  const opened = mapFields(fields, config, mode === 'data' ? openComputed : openUnset);
  const ordered = untag(type, tag(type, withoutWriteOnly(fields, opened))).value as ValueMap;
  return concealValue(schema, ordered, [], withoutWriteOnly(fields, inputs));
}

function openComputed(field: Field, value: Value): Value {
  return field.computed && value === null ? unknown : value;
}

function openUnset(field: Field, value: Value): Value {
  if (!field.fields) return unknownForNull(value);
  const isAbsentBlock = field.isBlock && isList(value) && value.length === 0;
  return value === null || isAbsentBlock ? unknown : value;
}

function unknownForNull(value: Value): Value {
  return value === null ? unknown : mapChildren(value, unknownForNull);
}
