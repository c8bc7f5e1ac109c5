/** Providers' schemas on disk. The cache only saves time, so no fault in it is ever an error. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encodeMessage, Message } from '../../plugin/protobuf.js';
import { replaceFile } from '../../plugin/cache-files.js';
import type { SchemaReplies } from './protocol/provider-schema.js';

const checksumSize = 32;

export function schemaCacheFile(cacheDirectory: string, digest: string): string {
  return join(cacheDirectory, 'schemas', `${checksum(digest).toString('hex')}.v1`);
}

export async function readSchemaCache(file: string): Promise<SchemaReplies | undefined> {
  const bytes = await readFile(file).catch(() => Buffer.alloc(0));
  const body = bytes.subarray(checksumSize);
  if (!checksum(body).equals(bytes.subarray(0, checksumSize))) return undefined;
  const entry = new Message(body);
  return { protocol: entry.integer(1), schemas: entry.bytes(2), identities: entry.bytes(3) };
}

export async function writeSchemaCache(file: string, replies: SchemaReplies): Promise<void> {
  const body = encodeMessage({ 1: replies.protocol, 2: replies.schemas, 3: replies.identities });
  await replaceFile(file, Buffer.concat([checksum(body), body])).catch(() => {});
}

function checksum(content: string | Uint8Array): Buffer {
  return createHash('sha256').update(content).digest();
}
