// The analyzer protocol as @grpc/proto-loader reads it from the file that we ship.
import { join } from 'node:path';
import { loadSync } from '@grpc/proto-loader';

const file = join(import.meta.dirname, '..', '..', 'docs', 'analyzer.proto');

export const service = loadSync(file, { oneofs: true, arrays: true })['cocorpc.ResourceAnalyzer'];

export function fromStruct({ fields = {} }) {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, fromValue(value)]));
}

function fromValue(value) {
  if (value.kind === undefined) throw new Error('A value has no kind.');
  if (value.kind === 'nullValue') return null;
  if (value.kind === 'structValue') return fromStruct(value.structValue);
  return value.kind === 'listValue' ? value.listValue.values.map(fromValue) : value[value.kind];
}
