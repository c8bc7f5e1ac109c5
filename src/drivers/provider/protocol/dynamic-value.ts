/** The protocol's `DynamicValue`: any value, as MessagePack or JSON, to be read by its type. */
import { parseJson } from '../../../model/json.js';
import { numberOf } from '../../../model/number.js';
import type { ValueType } from '../../../model/shape.js';
import {
  ExactNumber,
  isList,
  isMap,
  mapMembers,
  mapOf,
  member,
  Unknown,
  type Value,
} from '../../../model/value.js';
import type { Fields, Message } from '../../../plugin/protobuf.js';
import { openSlot } from '../values/dynamic.js';
import { describeType, parseType } from '../values/type.js';
import { parseMsgpack } from './msgpack-reader.js';
import { encodeValue } from './msgpack-writer.js';

export function writeDynamicValue(type: ValueType, tagged: Value): Fields {
  return { 1: encodeValue(type, tagged) };
}

/** Gives the tagged form, or null for an empty message. What it throws never quotes the value. */
export function readDynamicValue(type: ValueType, message: Message): Value {
  if (message.bytes(1).length > 0) return conform(type, parseMsgpack(message.bytes(1)));
  return message.bytes(2).length > 0 ? conform(type, readJson(message.text(2))) : null;
}

function readJson(text: string): Value {
  try {
    return parseJson(text);
  } catch {
    throw new SyntaxError('some JSON is malformed');
  }
}

/** Throws if a tagged value is not of the type. */
export function conform(type: ValueType, value: Value): Value {
  if (value === null || value instanceof Unknown) return value;
  const conformed = typeof type === 'string' ? conformLeaf(type, value) : conformParts(type, value);
  if (conformed === undefined) throw new TypeError(`a value should be ${describeType(type)}`);
  return conformed;
}

function conformLeaf(type: Extract<ValueType, string>, value: Value): Value | undefined {
  switch (type) {
    case 'string':
      return typeof value === 'string' ? value.normalize() : undefined;
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'number':
      if (typeof value === 'string') return numberOf(value);
      return typeof value === 'number' || value instanceof ExactNumber ? value : undefined;
    case 'dynamic': {
      const slot = isList(value) ? openPair(value) : openSlot(value);
      if (!slot) return undefined;
      const inner = conform(slot.type, slot.value);
      return slot.type === 'dynamic' ? inner : { type: slot.type, value: inner };
    }
  }
}

function openPair([json, value]: readonly Value[]): { type: ValueType; value: Value } | undefined {
  if (typeof json !== 'string' || value === undefined) return undefined;
  return { type: parseType(readJson(json)), value };
}

function conformParts(type: Exclude<ValueType, string>, value: Value): Value | undefined {
  switch (type[0]) {
    case 'list':
    case 'set':
      return isList(value) ? value.map((item) => conform(type[1], item)) : undefined;
    case 'tuple':
      if (!isList(value) || value.length !== type[1].length) return undefined;
      return type[1].map((inner, index) => conform(inner, value[index] ?? null));
    case 'map':
      if (!isMap(value)) return undefined;
      return mapOf(
        Object.entries(value).map(([key, item]) => [key.normalize(), conform(type[1], item)]),
      );
    case 'object':
      if (!isMap(value)) return undefined;
      if (Object.keys(value).some((name) => member(type[1], name) === undefined)) {
        throw new TypeError('an object has an attribute that its schema lacks');
      }
      return mapMembers(type[1], (inner, name) => conform(inner, member(value, name) ?? null));
  }
}
