import { PbfReader, PbfWriter } from 'pbf';

const varint = 0;
const fixed64 = 1;
const lengthDelimited = 2;
const fixed32 = 5;

/** A protobuf message read one level deep. Nested messages stay as bytes until they are asked for. */
export class Message {
  readonly #fields = new Map<number, (number | Uint8Array)[]>();

  constructor(bytes: Uint8Array = new Uint8Array()) {
    const reader = new PbfReader(bytes);
    while (reader.pos < reader.length) {
      const tag = reader.readVarint();
      const wireType = tag & 7;
      if (wireType === varint) this.#add(tag >> 3, reader.readVarint(true));
      else if (wireType === lengthDelimited) this.#add(tag >> 3, reader.readBytes());
      else if (wireType === fixed64) this.#add(tag >> 3, reader.readDouble());
      else if (wireType === fixed32) this.#add(tag >> 3, reader.readFloat());
      else reader.skip(tag);
    }
    if (reader.pos > reader.length) throw new RangeError('A protobuf message is cut short.');
  }

  #add(field: number, value: number | Uint8Array): void {
    const values = this.#fields.get(field);
    if (values) values.push(value);
    else this.#fields.set(field, [value]);
  }

  has(field: number): boolean {
    return this.#fields.has(field);
  }

  integer(field: number): number {
    return this.#fields.get(field)?.findLast((value) => typeof value === 'number') ?? 0;
  }

  /** Whether the field came as a number, which `bytes`, `text` and `messages` pass over. */
  hasNumber(field: number): boolean {
    return this.#fields.get(field)?.some((value) => typeof value === 'number') ?? false;
  }

  flag(field: number): boolean {
    return this.integer(field) !== 0;
  }

  bytes(field: number): Buffer {
    const bytes = this.#fields.get(field)?.findLast((value) => typeof value !== 'number');
    return bytes ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : Buffer.alloc(0);
  }

  text(field: number): string {
    return this.bytes(field).toString();
  }

  texts(field: number): string[] {
    const values = this.#fields.get(field) ?? [];
    return values.flatMap((value) =>
      typeof value === 'number' ? [] : Buffer.from(value).toString(),
    );
  }

  /** An absent message reads as an empty one. */
  message(field: number): Message {
    return new Message(this.bytes(field));
  }

  messages(field: number): Message[] {
    const values = this.#fields.get(field) ?? [];
    return values.filter((value) => typeof value !== 'number').map((bytes) => new Message(bytes));
  }

  /** A `map<string, ...>` of messages, whose values are left unread. */
  entries(field: number): Map<string, Buffer> {
    return new Map(this.messages(field).map((entry) => [entry.text(1), entry.bytes(2)]));
  }
}

/** A message to write, by field number. Numbers are integers, and a list is a repeated field. */
export type Fields = {
  readonly [field: number]: FieldValue | readonly FieldValue[] | undefined;
};

type FieldValue = string | number | boolean | Uint8Array | Fields;

export function encodeMessage(fields: Fields): Uint8Array {
  // From Node's pool. The writer's own buffer starts at 16 bytes, and is copied each time it doubles.
  const writer = new PbfWriter(Buffer.allocUnsafe(1024));
  writeFields(fields, writer);
  return writer.finish();
}

function writeFields(fields: Fields, writer: PbfWriter): void {
  for (const field of Object.keys(fields).map(Number)) writeField(field, fields[field], writer);
}

function writeField(field: number, value: Fields[number], writer: PbfWriter): void {
  if (value === undefined) return;
  if (typeof value === 'string') writer.writeBytesField(field, Buffer.from(value));
  else if (typeof value !== 'object') writer.writeVarintField(field, Number(value));
  else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
  else if (isRepeated(value)) for (const item of value) writeField(field, item, writer);
  else writer.writeMessage(field, writeFields, value);
}

function isRepeated(value: Fields | readonly FieldValue[]): value is readonly FieldValue[] {
  return Array.isArray(value);
}
