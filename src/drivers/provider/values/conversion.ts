import { TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import { conceal, isMarked, isNull, reveal } from '../../../model/secret.js';
import {
  childrenOf,
  isList,
  isMap,
  mapOf,
  member,
  unknown,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { emptyValue, isReadOnly, isSingle, type Field, type Fields } from '../schema.js';
import {
  convertPresent,
  enter,
  nameOf,
  refuse,
  refuseStrangers,
  wrongType,
  type Place,
} from './place.js';
import { convert, convertCollection } from './type-conversion.js';

/**
 * Converts a blueprint's values by a schema, as HCL would, and throws with every mistake. Fields
 * left out at the top stay out, and nested objects get all of theirs. `owner` names the whole.
 */
export function convertInputs(fields: Fields, inputs: ValueMap, owner: string): ValueMap {
  const mistakes: Diagnostic[] = [];
  const converted = convertFields(fields, inputs, { owner, path: [], isSecret: false, mistakes });
  if (mistakes.length > 0) throw new TopoplanError(mistakes);
  return mapOf(Object.entries(converted).filter(([name]) => Object.hasOwn(inputs, name)));
}

function convertFields(fields: Fields, object: ValueMap, place: Place): ValueMap {
  refuseStrangers(object, [...fields.keys()], place);
  const members = [...fields].map(([name, field]): [string, Value] => {
    const value = member(object, name) ?? null;
    const inner = enter(place, name);
    if (isNull(value)) {
      if (field.required) refuse(inner, 'missing-attribute', `${nameOf(place)} needs "${name}".`);
      return [name, emptyValue(field) ?? value];
    }
    if (isReadOnly(field)) {
      const message = `"${name}" of ${nameOf(place)} is set by the provider and cannot be given.`;
      return [name, refuse(inner, 'read-only-attribute', message, 'Read it with get_attribute.')];
    }
    return [name, convertField(field, value, inner)];
  });
  return mapOf(members);
}

function convertField(field: Field, value: Value, outer: Place): Value {
  const { fields } = field;
  if (!fields) return convert(field.type, value, outer);

  const convertObject = (item: Value, at: Place): Value =>
    convertPresent(item, at, (present, place) =>
      isMap(present) ? convertFields(fields, present, place) : wrongType(place, 'a map', present),
    );
  const convertItem = (item: Value, place: Place): Value =>
    field.isBlock && isNull(item) ? wrongType(place, 'a map', null) : convertObject(item, place);

  return convertPresent(value, outer, (present, place) => {
    if (field.isBlock && field.nesting !== 'map') checkCount(field, present, place);
    if (isSingle(field.nesting)) {
      if (!field.isBlock || !isList(present)) return convertObject(present, place);
      const [only] = present;
      return only === undefined ? emptyValue(field) : convertItem(only, enter(place, 0));
    }
    const items = convertCollection(field.type, present, place, convertItem);
    // The protocol has no unknown item of a block, only a block that is unknown as a whole.
    if (!field.isBlock || !hasUnknownItem(items)) return items;
    return isMarked(items) ? conceal(unknown) : unknown;
  });
}

function hasUnknownItem(items: Value): boolean {
  return childrenOf(reveal(items).value).some((item) => item instanceof Unknown);
}

function checkCount(field: Field, value: Value, place: Place): void {
  const count = isList(value) ? value.length : 1;
  const most = isSingle(field.nesting) ? 1 : field.maxItems;
  if (count >= field.minItems && count <= most) return;
  const [bound, limit] = count > most ? ['most', most] : ['least', field.minItems];
  const items = limit === 1 ? 'one item' : `${limit} items`;
  const found = place.isSecret ? '' : `, but has ${count}`;
  refuse(place, 'block-count', `${nameOf(place)} takes at ${bound} ${items}${found}.`);
}
