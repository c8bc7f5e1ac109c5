import { PbfReader, PbfWriter } from 'pbf';
import { mapOf } from '../model/value.js';

/** What a `google.protobuf.Struct` holds: JSON whose numbers are doubles. */
export type Struct = { readonly [key: string]: StructValue };
export type StructValue = null | boolean | number | string | readonly StructValue[] | Struct;

/** The fields of `google.protobuf.Value`. */
const kinds = { null: 1, number: 2, string: 3, boolean: 4, struct: 5, list: 6 } as const;

export function encodeStruct(struct: Struct): Uint8Array {
  const writer = new PbfWriter();
  writeStruct(struct, writer);
  return writer.finish();
}

function writeStruct(struct: Struct, writer: PbfWriter): void {
  for (const entry of Object.entries(struct)) writer.writeMessage(1, writeEntry, entry);
}

function writeEntry([key, value]: [string, StructValue], writer: PbfWriter): void {
  writer.writeBytesField(1, Buffer.from(key));
  writer.writeMessage(2, writeValue, value);
}

function writeList(items: readonly StructValue[], writer: PbfWriter): void {
  for (const item of items) writer.writeMessage(1, writeValue, item);
}

function writeValue(value: StructValue, writer: PbfWriter): void {
  if (value === null) writer.writeVarintField(kinds.null, 0);
  else if (typeof value === 'number') writer.writeDoubleField(kinds.number, value);
  else if (typeof value === 'string') writer.writeBytesField(kinds.string, Buffer.from(value));
  else if (typeof value === 'boolean') writer.writeBooleanField(kinds.boolean, value);
  else if (Array.isArray(value)) writer.writeMessage(kinds.list, writeList, value);
  else writer.writeMessage(kinds.struct, writeStruct, value as Struct);
}

export function decodeStruct(bytes: Uint8Array): Struct {
  const entries = repeated(bytes, 1).map((entry) => {
    const key = Buffer.from(repeated(entry, 1).at(-1) ?? []).toString();
    return [key, decodeValue(repeated(entry, 2).at(-1) ?? new Uint8Array())] as const;
  });
  return mapOf(entries);
}

/** A value of no kind reads as null. */
function decodeValue(bytes: Uint8Array): StructValue {
  let value: StructValue = null;
  new PbfReader(bytes).readFields((field, _, reader) => {
    if (field === kinds.number) value = reader.readDouble();
    else if (field === kinds.string) value = Buffer.from(reader.readBytes()).toString();
    else if (field === kinds.boolean) value = reader.readBoolean();
    else if (field === kinds.struct) value = decodeStruct(reader.readBytes());
    else if (field === kinds.list) value = repeated(reader.readBytes(), 1).map(decodeValue);
  }, undefined);
  return value;
}

function repeated(bytes: Uint8Array, wanted: number): Uint8Array[] {
  return new PbfReader(bytes).readFields<Uint8Array[]>((field, found, reader) => {
    if (field === wanted) found.push(reader.readBytes());
  }, []);
}
