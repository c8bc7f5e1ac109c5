import { Client, DatabaseError } from 'pg';
import { messageOf, TopoplanError } from '../../../model/diagnostic.js';
import { passwordOf } from './password.js';
import type { Settings } from './settings.js';
import { transportsOf, type Transport } from './transports.js';

/** Connects as libpq would. `patience` is in milliseconds, and holds without a `connect_timeout`. */
export async function connect(settings: Settings, patience: number): Promise<Client> {
  const given = Number(settings.connect_timeout) * 1000;
  const refusals: unknown[] = [];
  for (const transport of await transportsOf(settings)) {
    const client = clientOf(settings, transport, given > 0 ? given : patience);
    try {
      await client.connect();
      return client;
    } catch (thrown) {
      client.connection.stream.destroy();
      if (!mayDependOnTransport(thrown)) throw thrown;
      refusals.push(thrown);
    }
  }
  const telling = refusals.filter((it) => !messageOf(it).includes('does not support SSL'));
  throw new AggregateError(telling.length > 0 ? telling : refusals);
}

/** A failed handshake may, and so may a refusal by pg_hba.conf, which is of class 28. */
function mayDependOnTransport(thrown: unknown): boolean {
  if (thrown instanceof DatabaseError) return thrown.code?.startsWith('28') ?? false;
  return !(thrown instanceof TopoplanError) && messageOf(thrown) !== 'timeout expired';
}

/** pg takes from `process.env` whatever is left empty, so it is told everything. */
function clientOf(settings: Settings, ssl: Transport, connectionTimeoutMillis: number): Client {
  const { host, port, user, dbname: database, options, application_name = 'topoplan' } = settings;
  const configuration = {
    host,
    port: Number(port),
    user,
    database,
    password: () => passwordOf(settings),
    ssl,
    sslnegotiation: 'postgres' as const,
    client_encoding: 'utf8',
    keepAlive: true,
    connectionTimeoutMillis,
  };
  const client = new Client(configuration);
  // An error also reaches whoever waits on the connection.
  client.on('error', () => {});
  const startup = { user, database, application_name, ...(options ? { options } : {}) };
  return Object.assign(client, { getStartupConf: () => startup });
}
