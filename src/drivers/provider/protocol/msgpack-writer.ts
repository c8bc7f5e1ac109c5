import { decimalText } from '../../../model/number.js';
import type { ValueType } from '../../../model/shape.js';
import { ExactNumber, isList, isMap, Unknown, type Value } from '../../../model/value.js';
import { openSlot } from '../values/dynamic.js';
import { childType, describeType, kindOf } from '../values/type.js';

/** Writes a tagged value without secrets as cty's MessagePack. Throws if it is not of the type. */
export function encodeValue(type: ValueType, value: Value): Uint8Array {
  const output = new Output();
  write(output, type, value);
  return output.bytes;
}

function write(output: Output, type: ValueType, value: Value): void {
  if (value === null) return output.byte(0xc0);
  if (value instanceof Unknown) return output.coded(0xd4, 0, 2);
  const kind = kindOf(type);
  const slot = kind === 'dynamic' ? openSlot(value) : undefined;

  if (slot) {
    const json = JSON.stringify(slot.type);
    output.byte(0x92);
    output.coded(0xc6, Buffer.byteLength(json), 4);
    output.text(json);
    write(output, slot.type, slot.value);
  } else if (kind === 'string' && typeof value === 'string') {
    writeString(output, value);
  } else if (kind === 'bool' && typeof value === 'boolean') {
    output.byte(value ? 0xc3 : 0xc2);
  } else if (kind === 'number' && (typeof value === 'number' || value instanceof ExactNumber)) {
    writeNumber(output, value);
  } else if ((kind === 'list' || kind === 'set' || kind === 'tuple') && isList(value)) {
    if (value.length < 16) output.byte(0x90 + value.length);
    else output.coded(0xdd, value.length, 4);
    value.forEach((item, index) => writeChild(output, type, index, item));
  } else if ((kind === 'map' || kind === 'object') && isMap(value)) {
    const members = Object.entries(value);
    if (members.length < 16) output.byte(0x80 + members.length);
    else output.coded(0xdf, members.length, 4);
    for (const [key, child] of members) {
      writeString(output, key);
      writeChild(output, type, key, child);
    }
  } else {
    throw new TypeError(`A value for a provider should be ${describeType(type)}.`);
  }
}

function writeChild(output: Output, type: ValueType, step: string | number, child: Value): void {
  const inner = childType(type, step);
  if (inner === undefined) throw new TypeError('A value for a provider has more than its type.');
  write(output, inner, child);
}

function writeString(output: Output, text: string): void {
  const length = Buffer.byteLength(text);
  if (length < 32) output.byte(0xa0 + length);
  else output.coded(0xdb, length, 4);
  output.text(text);
}

/** A number goes as an integer or a double only where that is exact, and otherwise as decimal text. */
function writeNumber(output: Output, value: number | ExactNumber): void {
  const text = decimalText(value);
  const integer = /^-?\d{1,19}$/.test(text) ? BigInt(text) : undefined;
  if (integer !== undefined && BigInt.asIntN(64, integer) === integer) {
    if (integer >= 0n && integer < 128n) return output.byte(Number(integer));
    output.byte(0xd3);
    return output.put(8, (buffer, at) => buffer.writeBigInt64BE(integer, at));
  }
  // A decimal with n places is a binary fraction only if doubling it n times makes it whole.
  const places = text.length - text.indexOf('.') - 1;
  if (typeof value === 'number' && text.includes('.') && places <= 52) {
    if (Number.isInteger(value * 2 ** places)) {
      output.byte(0xcb);
      return output.put(8, (buffer, at) => buffer.writeDoubleBE(value, at));
    }
  }
  writeString(output, text);
}

class Output {
  #buffer = Buffer.allocUnsafe(512);
  #length = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.#length);
  }

  put(size: number, fill: (buffer: Buffer, at: number) => void): void {
    if (this.#length + size > this.#buffer.length) {
      this.#buffer = Buffer.concat([this.bytes], 2 * (this.#length + size));
    }
    fill(this.#buffer, this.#length);
    this.#length += size;
  }

  byte(value: number): void {
    this.put(1, (buffer, at) => buffer.writeUInt8(value, at));
  }

  /** A format code and the unsigned integer that follows it. */
  coded(code: number, value: number, size: number): void {
    this.byte(code);
    this.put(size, (buffer, at) => buffer.writeUIntBE(value, at, size));
  }

  text(value: string): void {
    this.put(Buffer.byteLength(value), (buffer, at) => buffer.write(value, at));
  }
}
