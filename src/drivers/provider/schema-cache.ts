/** Providers' schemas on disk. The cache only saves time, so no fault in it is ever an error. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { encodeMessage, Message } from '../../plugin/protobuf.js';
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
  const temporary = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(temporary, [checksum(body), body]);
    await rename(temporary, file);
  } catch {
    await rm(temporary, { force: true }).catch(() => {});
  }
}

function checksum(content: string | Uint8Array): Buffer {
  return createHash('sha256').update(content).digest();
}
