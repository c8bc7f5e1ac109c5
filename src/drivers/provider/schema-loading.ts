import { CallError, unimplemented } from '../../plugin/grpc.js';
import type { ProviderProcesses } from './processes.js';
import type { ProviderClient } from './protocol/client.js';
import { ask, callFailure, type Exchange } from './protocol/exchange.js';
import { ProviderSchema, type SchemaReplies } from './protocol/provider-schema.js';
import { readSchemaCache, writeSchemaCache } from './schema-cache.js';

/** Gives a provider's schemas. With a sound cache entry, no process is started. */
export async function loadSchemas(
  processes: ProviderProcesses,
  cacheFile: string,
): Promise<ProviderSchema> {
  const cached = await readSchemaCache(cacheFile);
  const replies = cached ?? (await askForSchemas(await processes.shared()));
  const schemas = new ProviderSchema(replies);
  if (!cached) await writeSchemaCache(cacheFile, replies);
  // Some providers set themselves up only when they are asked for their schema.
  if (!schemas.isSchemaCallOptional) {
    processes.prepare = (client) => ask(exchangeWith(client), 'schema', {});
  }
  return schemas;
}

function exchangeWith(client: ProviderClient): Exchange {
  return { client, warn: () => {}, inputs: {}, given: [] };
}

async function askForSchemas(client: ProviderClient): Promise<SchemaReplies> {
  const exchange = exchangeWith(client);
  const { bytes } = await ask(exchange, 'schema', {});
  return {
    protocol: client.protocol,
    schemas: bytes,
    identities: await askForIdentities(exchange),
  };
}

async function askForIdentities(exchange: Exchange): Promise<Uint8Array> {
  try {
    return (await exchange.client.call('identitySchemas', {})).bytes;
  } catch (thrown) {
    const fault = thrown instanceof CallError ? thrown.fault : undefined;
    const predatesIdentity = fault?.kind === 'status' && fault.status === unimplemented;
    if (predatesIdentity) return new Uint8Array();
    throw callFailure(exchange, 'identitySchemas', thrown);
  }
}
