import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, QueryResult } from 'pg';
import { connect } from './connect.js';
import { explain, mayPass } from './errors.js';
import type { Settings } from './settings.js';
import type { Sql } from './sql.js';

/** Set for each transaction, since a pooler keeps no session and a role may have other defaults. */
const preamble = `
  SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  SET LOCAL row_security = off;
  SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') <> 'remote_apply';`;

/** One connection, which is opened when it is needed and again when it is lost. */
export class Session {
  readonly #settings: Settings;
  readonly #lease: number;
  #client: Client | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #hasConnected = false;
  #isClosed = false;

  constructor(settings: Settings, leaseSeconds: number) {
    this.#settings = settings;
    this.#lease = leaseSeconds * 1000;
  }

  /**
   * Runs statements as one transaction, after those asked for earlier, and gives the last one's
   * rows. They must be safe to repeat: once the server has been reached, a lost connection is
   * retried for the length of a lease, or until `isWanted` says no.
   */
  run<Row>(statements: Sql, isWanted = (): boolean => true): Promise<Row[]> {
    const rows = this.#queue.then(() => this.#persist(statements, isWanted));
    this.#queue = rows.catch(() => {});
    return rows as Promise<Row[]>;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const client = this.#client;
    if (!client) return;
    socketOf(client).setTimeout(1000);
    await client.end();
  }

  async #persist(statements: Sql, isWanted: () => boolean): Promise<unknown[]> {
    let deadline: number | undefined;
    for (let pause = 25; ; pause = Math.min(pause * 2, 1000)) {
      try {
        return await this.#attempt(statements);
      } catch (thrown) {
        deadline ??= Date.now() + this.#lease;
        const mayRetry = this.#hasConnected && !this.#isClosed && Date.now() < deadline;
        if (!mayRetry || !mayPass(thrown) || !isWanted()) throw explain(thrown, this.#settings);
      }
      await sleep(pause);
    }
  }

  /**
   * The transaction is one message of the simple protocol, which the server starts only when it has
   * it all, and ends by itself. A statement with parameters would hold its row locks until a further
   * message came, which a client that is paused does not send.
   */
  async #attempt(statements: Sql): Promise<unknown[]> {
    const client = this.#client ?? (await this.#open());
    const socket = socketOf(client).setTimeout(Math.max(this.#lease / 3, 2000));
    try {
      const results: QueryResult[] = [await client.query(preamble + statements.text)].flat();
      return results.at(-1)?.rows ?? [];
    } catch (thrown) {
      if (mayPass(thrown)) this.#drop(client);
      throw thrown;
    } finally {
      socket.setTimeout(0);
    }
  }

  async #open(): Promise<Client> {
    const client = await connect(this.#settings, Math.max(this.#lease / 3, 10_000));
    const socket = socketOf(client);
    socket.on('timeout', () => socket.destroy(new Error('the server has stopped answering')));
    client.on('error', () => this.#drop(client));
    this.#client = client;
    this.#hasConnected = true;
    if (!this.#isClosed) return client;
    this.#drop(client);
    throw new Error('the store has been closed');
  }

  #drop(client: Client): void {
    socketOf(client).destroy();
    if (this.#client === client) this.#client = undefined;
  }
}

function socketOf(client: Client): Socket {
  return client.connection.stream as Socket;
}
