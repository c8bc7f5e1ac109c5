import { canonicalText } from '../../../model/equality.js';
import { decimalText, numberOf } from '../../../model/number.js';
import { conceal, isMarked, reveal } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import {
  ExactNumber,
  isList,
  isMap,
  Literal,
  mapMembers,
  mapOf,
  meaningOf,
  member,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import {
  convertPresent,
  enter,
  nameOf,
  refuse,
  refuseStrangers,
  wrongType,
  type Place,
} from './place.js';
import { orderSet } from './set-order.js';
import { describeType, hasDynamic, inferType, kindOf } from './type.js';

/** Converts each item of a list, set or map. One map may stand for a list of one object. */
export function convertCollection(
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

/** Converts a value to a type, as HCL would. */
export function convert(type: ValueType, given: Value, outer: Place): Value {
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
