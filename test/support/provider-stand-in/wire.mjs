// The stand-in's encodings. They share no code with the driver's, so that each checks the other.
import { decode, encode, ExtData } from '@msgpack/msgpack';
import { PbfReader, PbfWriter } from 'pbf';

/** An unknown, with the refinement that it is not null. */
export const unknown = new ExtData(12, Uint8Array.of(0x81, 0x01, 0xc2));

export function isUnknown(value) {
  return value instanceof ExtData;
}

/** Reads a message into an object with, by field number, a number or bytes. */
export function readMessage(bytes = new Uint8Array()) {
  const reader = new PbfReader(bytes);
  const fields = {};
  while (reader.pos < reader.length) {
    const tag = reader.readVarint();
    fields[tag >> 3] = (tag & 7) === 0 ? reader.readVarint() : Buffer.from(reader.readBytes());
  }
  return fields;
}

export function writeMessage(fields) {
  const writer = new PbfWriter();
  for (const [number, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) {
      if (typeof value === 'string') writer.writeStringField(Number(number), value);
      else if (typeof value !== 'object') writer.writeVarintField(Number(number), Number(value));
      else
        writer.writeBytesField(
          Number(number),
          Buffer.isBuffer(value) ? value : writeMessage(value),
        );
    }
  }
  return Buffer.from(writer.finish());
}

export function readValue(bytes) {
  return decode(readMessage(bytes)[1], { useBigInt64: true });
}

export function writeValue(value) {
  return { 1: Buffer.from(encode(value, { useBigInt64: true })) };
}
