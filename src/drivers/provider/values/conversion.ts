import { error, TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import { canonicalText } from '../../../model/equality.js';
import { decimalText, numberOf } from '../../../model/number.js';
import { formatPath, type Path } from '../../../model/path.js';
import { conceal, isMarked, isNull, reveal } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import { suggest } from '../../../model/suggestion.js';
import {
  describeKind,
  ExactNumber,
  isList,
  isMap,
  Literal,
  mapMembers,
  mapOf,
  meaningOf,
  member,
  Secret,
  unknown,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { emptyValue, isReadOnly, isSingle, type Field, type Fields } from '../schema.js';
import { orderSet } from './set-order.js';
import { describeType, hasDynamic, inferType, kindOf } from './type.js';

/** Where a value is, as it was written. Inside a secret the path stops, since keys are content. */
interface Place {
  readonly owner: string;
  readonly path: Path;
  readonly isSecret: boolean;
  readonly mistakes: Diagnostic[];
}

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

function enter(place: Place, step: string | number): Place {
  return place.isSecret ? place : { ...place, path: [...place.path, step] };
}

function nameOf({ owner, path }: Place): string {
  return path.length === 0 ? owner : `"${formatPath(path)}"`;
}

function refuse(place: Place, code: string, message: string, hint?: string): null {
  place.mistakes.push(error(code, message, { path: place.path, ...(hint && { hint }) }));
  return null;
}

function wrongType(place: Place, wanted: string, value: Value): null {
  const message = place.isSecret
    ? `The sensitive value of ${nameOf(place)} has the wrong type where ${wanted} is needed.`
    : `${nameOf(place)} must be ${wanted}, but is ${describeKind(value)}.`;
  return refuse(place, 'wrong-type', message);
}

function refuseStrangers(object: ValueMap, names: readonly string[], place: Place): void {
  const known = new Set(names);
  for (const name of Object.keys(object).filter((key) => !known.has(key))) {
    const message = place.isSecret
      ? `The sensitive value of ${nameOf(place)} has a key that is not in the schema.`
      : `${nameOf(place)} has no attribute "${name}".`;
    const hint = place.isSecret ? undefined : suggest(name, names);
    refuse(enter(place, name), 'unknown-attribute', message, hint);
  }
}

/** Passes null and unknown, and keeps a secret secret. */
function convertPresent(
  value: Value,
  place: Place,
  change: (present: Value, place: Place) => Value,
): Value {
  if (value === null || value instanceof Unknown) return value;
  if (!(value instanceof Secret)) return change(value, place);
  return conceal(convertPresent(reveal(value).value, { ...place, isSecret: true }, change));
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
  const plain = reveal(items).value;
  return (
    (isList(plain) || isMap(plain)) && Object.values(plain).some((item) => item instanceof Unknown)
  );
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

function convertCollection(
  type: ValueType,
  value: Value,
  place: Place,
  convertItem: (item: Value, place: Place) => Value,
): Value {
  if (typeof type === 'string' || type[0] === 'object' || type[0] === 'tuple') return value;
  const [kind, itemType] = type;
  if (kind === 'map') {
    if (!isMap(value)) return wrongType(place, 'a map', value);
    const map = convertMap(value, place, convertItem);
    checkUniform(itemType, Object.values(map), place);
    return map;
  }
  const holdsObjects = kindOf(itemType) === 'object';
  if (!isList(value) && !(holdsObjects && isMap(value))) {
    return wrongType(place, holdsObjects ? 'a map or a list of maps' : 'a list', value);
  }
  const items = isList(value)
    ? value.map((item, index) => convertItem(item, enter(place, index)))
    : [convertItem(value, place)];
  checkUniform(itemType, items, place);
  if (kind === 'list') return items;
  const set = orderSet(itemType, reveal(items).value as readonly Value[], (item) => item);
  return isMarked(items) ? conceal(set) : set;
}

function convertMap(
  map: ValueMap,
  place: Place,
  convertItem: (item: Value, place: Place) => Value,
): ValueMap {
  return mapOf(
    Object.entries(map).map(([key, item]) => [
      key.normalize(),
      convertItem(item, enter(place, key)),
    ]),
  );
}

/** A collection has one item type even where the schema leaves open which. */
function checkUniform(itemType: ValueType, items: readonly Value[], place: Place): void {
  if (!hasDynamic(itemType)) return;
  const types = items.map((item) => dynamicParts(itemType, reveal(item).value));
  const distinct = new Set(types.filter((type) => type !== undefined).map(canonicalText));
  if (distinct.size > 1) {
    refuse(place, 'wrong-type', `The items of ${nameOf(place)} must all have the same type.`);
  }
}

function dynamicParts(type: ValueType, value: Value): Value | undefined {
  if (value === null || value instanceof Unknown) return undefined;
  if (type === 'dynamic') return inferType(value);
  if (typeof type === 'string' || type[0] !== 'object' || !isMap(value)) return null;
  return mapMembers(type[1], (inner, name) =>
    hasDynamic(inner) ? (dynamicParts(inner, member(value, name) ?? null) ?? null) : null,
  );
}

function convert(type: ValueType, given: Value, outer: Place): Value {
  return convertPresent(given, outer, (value, place) => {
    if (type === 'dynamic') return convertDynamic(value, place);
    if (typeof type === 'string') {
      return convertScalar(type, value) ?? wrongType(place, describeType(type), value);
    }
    if (type[0] === 'object') {
      if (!isMap(value)) return wrongType(place, 'a map', value);
      refuseStrangers(value, Object.keys(type[1]), place);
      return mapMembers(type[1], (inner, name) =>
        convert(inner, member(value, name) ?? null, enter(place, name)),
      );
    }
    if (type[0] === 'tuple') {
      if (!isList(value) || value.length !== type[1].length) {
        return wrongType(place, describeType(type), value);
      }
      return type[1].map((inner, at) => convert(inner, value[at] ?? null, enter(place, at)));
    }
    return convertCollection(type, value, place, (item, at) => convert(type[1], item, at));
  });
}

function convertDynamic(value: Value, place: Place): Value {
  if (isMap(value)) return convertMap(value, place, (item, at) => convert('dynamic', item, at));
  if (isList(value)) return value.map((item, at) => convert('dynamic', item, enter(place, at)));
  const meaning = meaningOf(value);
  return convert(inferType(meaning), meaning, place);
}

function convertScalar(type: 'string' | 'number' | 'bool', value: Value): Value | undefined {
  const meaning = meaningOf(value);
  const isNumber = typeof meaning === 'number' || meaning instanceof ExactNumber;
  switch (type) {
    case 'string':
      if (value instanceof Literal) return value.text;
      if (typeof meaning === 'string') return meaning.normalize();
      if (typeof meaning === 'boolean') return String(meaning);
      return isNumber ? decimalText(meaning) : undefined;
    case 'number':
      if (isNumber) return numberOf(decimalText(meaning));
      return typeof meaning === 'string' ? numberOf(meaning) : undefined;
    case 'bool':
      if (meaning === 'true' || meaning === '1') return true;
      if (meaning === 'false' || meaning === '0') return false;
      return typeof meaning === 'boolean' ? meaning : undefined;
  }
}
