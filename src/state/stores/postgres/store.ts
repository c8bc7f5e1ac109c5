import type { Lease, LockHolder, Store, StoredText, StoreOptions } from '../../../model/store.js';
import { newClaim } from '../holder.js';
import { Tenure } from '../tenure.js';
import { createLayout, hasLayout, tablesIn, type Tables } from './layout.js';
import { nothingStored, PostgresLease, readLatest } from './lease.js';
import { endLock, holderOf, renewLock, takeLock, type Rows } from './locks.js';
import { Session } from './session.js';
import { settingsOf, type Settings } from './settings.js';
import { sql, type Sql } from './sql.js';

/** Keeps state in PostgreSQL, to which it connects on first use. `docs/postgres.md` gives the layout. */
export async function openPostgresStore(url: string, options: StoreOptions): Promise<Store> {
  return new PostgresStore(settingsOf(url, options.environment), options);
}

class PostgresStore implements Store {
  readonly #settings: Settings;
  readonly #options: StoreOptions;
  readonly #tables: Tables;
  readonly #session: Session;
  /** Heartbeats have a connection of their own, so that none waits behind a large write. */
  readonly #heartbeats: Session;
  #isKnownToExist = false;

  constructor(settings: Settings, options: StoreOptions) {
    this.#settings = settings;
    this.#options = options;
    this.#tables = tablesIn(settings.schema);
    this.#session = new Session(settings, options.leaseSeconds);
    this.#heartbeats = new Session(settings, options.leaseSeconds);
  }

  async read(deployment: string): Promise<StoredText> {
    return (await this.#exists()) ? readLatest(this.#rowsOf(deployment)) : nothingStored;
  }

  async deployments(): Promise<string[]> {
    const rows = await this.#select<{ deployment: string }>(
      sql`SELECT deployment FROM ${this.#tables.deployments}`,
    );
    return rows.map(({ deployment }) => deployment).toSorted();
  }

  async records(deployment: string): Promise<number[]> {
    const rows = await this.#select<{ revision: string }>(sql`
      SELECT revision FROM ${this.#tables.records}
      WHERE deployment = ${deployment} ORDER BY revision`);
    return rows.map(({ revision }) => Number(revision));
  }

  async record(deployment: string, revision: number): Promise<string | undefined> {
    const [row] = await this.#select<{ text: string }>(sql`
      SELECT text FROM ${this.#tables.records}
      WHERE deployment = ${deployment} AND revision = ${revision}`);
    return row?.text;
  }

  async holder(deployment: string): Promise<LockHolder | undefined> {
    return (await this.#exists()) ? holderOf(this.#rowsOf(deployment)) : undefined;
  }

  async lock(deployment: string, purpose: string): Promise<Lease> {
    if (!(await this.#exists())) await createLayout(this.#session, this.#settings);
    const rows = this.#rowsOf(deployment);
    const claim = newClaim(this.#options, purpose);
    const since = await takeLock(rows, claim);
    const renew = (): Promise<boolean> => renewLock({ ...rows, session: this.#heartbeats }, claim);
    return new PostgresLease(rows, claim, new Tenure(claim.leaseSeconds, since, renew));
  }

  async unlock(deployment: string, id: string): Promise<boolean> {
    return (await this.#exists()) && endLock(this.#rowsOf(deployment), id);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#session.close(), this.#heartbeats.close()]);
  }

  #rowsOf(deployment: string): Rows {
    return { session: this.#session, tables: this.#tables, deployment };
  }

  async #select<Row>(statement: Sql): Promise<Row[]> {
    return (await this.#exists()) ? this.#session.run<Row>(statement) : [];
  }

  async #exists(): Promise<boolean> {
    this.#isKnownToExist ||= await hasLayout(this.#session, this.#settings);
    return this.#isKnownToExist;
  }
}
