import { numberOf } from '../../../model/number.js';
import { mapOf, unknown, type Value } from '../../../model/value.js';

/**
 * Reads MessagePack as cty writes it, without regard to type: every extension is an unknown, and
 * binary data, which only ever holds text, is a string. Throws on anything malformed.
 */
export function parseMsgpack(bytes: Buffer): Value {
  const input = new Input(bytes);
  const value = read(input);
  if (!input.isAtEnd) throw new RangeError('there are bytes after the value');
  return value;
}

function read(input: Input): Value {
  const code = input.unsigned(1);
  if (code < 0x80) return code;
  if (code < 0x90) return readMap(input, code - 0x80);
  if (code < 0xa0) return readList(input, code - 0x90);
  if (code < 0xc0) return input.text(code - 0xa0);
  if (code >= 0xe0) return code - 0x100;
  if (code === 0xc0) return null;
  if (code === 0xc1) throw new RangeError('a format code is not MessagePack');
  if (code <= 0xc3) return code === 0xc3;

  // Each remaining family has consecutive codes, for sizes that double.
  const size = (first: number): number => 2 ** (code - first);
  if (code <= 0xc6) return input.text(input.unsigned(size(0xc4)));
  if (code <= 0xc9) return readExtension(input, input.unsigned(size(0xc7)));
  if (code === 0xca) return fromDouble(input.take(4).readFloatBE());
  if (code === 0xcb) return fromDouble(input.take(8).readDoubleBE());
  if (code <= 0xce) return input.unsigned(size(0xcc));
  if (code === 0xcf) return fromInteger(input.take(8).readBigUInt64BE());
  if (code <= 0xd2) return input.take(size(0xd0)).readIntBE(0, size(0xd0));
  if (code === 0xd3) return fromInteger(input.take(8).readBigInt64BE());
  if (code <= 0xd8) return readExtension(input, size(0xd4));
  if (code <= 0xdb) return input.text(input.unsigned(size(0xd9)));
  if (code <= 0xdd) return readList(input, input.unsigned(2 * size(0xdc)));
  return readMap(input, input.unsigned(2 * size(0xde)));
}

function readList(input: Input, length: number): Value {
  const items: Value[] = [];
  while (items.length < length) items.push(read(input));
  return items;
}

function readMap(input: Input, length: number): Value {
  const members: [string, Value][] = [];
  while (members.length < length) {
    const key = read(input);
    if (typeof key !== 'string') throw new TypeError('a map key is not a string');
    members.push([key, read(input)]);
  }
  return mapOf(members);
}

/** What a refinement says about an unknown is only ever a hint, so it is skipped. */
function readExtension(input: Input, length: number): Value {
  input.take(1 + length);
  return unknown;
}

function fromInteger(value: bigint): Value {
  return numberOf(String(value)) ?? null;
}

function fromDouble(value: number): Value {
  if (!Number.isFinite(value)) throw new RangeError('a number is not finite');
  return Number.isInteger(value) ? fromInteger(BigInt(value)) : value;
}

class Input {
  readonly #bytes: Buffer;
  #position = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get isAtEnd(): boolean {
    return this.#position === this.#bytes.length;
  }

  unsigned(size: number): number {
    return this.#bytes.readUIntBE(this.#advance(size), size);
  }

  take(size: number): Buffer {
    return this.#bytes.subarray(this.#advance(size), this.#position);
  }

  text(size: number): string {
    return this.#bytes.toString('utf8', this.#advance(size), this.#position);
  }

  #advance(size: number): number {
    const start = this.#position;
    this.#position += size;
    if (this.#position > this.#bytes.length) throw new RangeError('the value is cut short');
    return start;
  }
}
