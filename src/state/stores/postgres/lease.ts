import { failure, messageOf } from '../../../model/diagnostic.js';
import type { Lease, StoredText } from '../../../model/store.js';
import type { Claim } from '../holder.js';
import type { Tenure } from '../tenure.js';
import { endLock, isHeld, type Rows } from './locks.js';
import { sql, type Sql } from './sql.js';

export const nothingStored: StoredText = { revision: 0, snapshot: undefined, entries: [] };

/** One statement, so that the snapshot and the entries are of one moment. */
export async function readLatest({ session, tables, deployment }: Rows): Promise<StoredText> {
  const [head, ...appends] = await session.run<{ revision: string; text: string | null }>(sql`
    SELECT 0 AS position, revision, snapshot AS text FROM ${tables.deployments}
      WHERE deployment = ${deployment}
    UNION ALL
    SELECT position, revision, text FROM ${tables.entries}
      JOIN ${tables.deployments} USING (deployment, revision) WHERE deployment = ${deployment}
    ORDER BY position`);
  if (!head) return nothingStored;
  const entries = appends.flatMap(({ text }) => text?.split('\n') ?? []);
  return { revision: Number(head.revision), snapshot: head.text ?? undefined, entries };
}

interface Write {
  /** A statement that changes nothing unless `turn` has a row. */
  readonly change: Sql;
  /** The revision that must be the latest. */
  readonly latest?: number;
  /** Further assignments to the deployment's row, each after a comma. */
  readonly assignments?: Sql;
}

export class PostgresLease implements Lease {
  readonly #rows: Rows;
  readonly #claim: Claim;
  readonly #tenure: Tenure;
  #writes = 0;

  constructor(rows: Rows, claim: Claim, tenure: Tenure) {
    this.#rows = rows;
    this.#claim = claim;
    this.#tenure = tenure;
  }

  get signal(): AbortSignal {
    return this.#tenure.signal;
  }

  check(): void {
    this.#tenure.check();
  }

  load(): Promise<StoredText> {
    return readLatest(this.#rows);
  }

  async append(revision: number, entries: readonly string[]): Promise<void> {
    if (entries.length === 0) return this.check();
    const change = sql`
      INSERT INTO ${this.#rows.tables.entries} (deployment, revision, text)
      SELECT deployment, ${revision}, ${entries.join('\n')} FROM turn`;
    return this.#write({ change, latest: revision });
  }

  async commit(revision: number, snapshot: string, latest: number): Promise<void> {
    const change = sql`
      DELETE FROM ${this.#rows.tables.entries} WHERE deployment = (SELECT deployment FROM turn)`;
    const assignments = sql`, revision = ${revision}, snapshot = ${snapshot}`;
    return this.#write({ change, latest, assignments });
  }

  async putRecord(revision: number, text: string): Promise<void> {
    const change = sql`
      INSERT INTO ${this.#rows.tables.records} SELECT deployment, ${revision}, ${text} FROM turn
      ON CONFLICT (deployment, revision) DO UPDATE SET text = excluded.text`;
    return this.#write({ change });
  }

  async removeRecords(revisions: readonly number[]): Promise<void> {
    const change = sql`
      DELETE FROM ${this.#rows.tables.records} WHERE deployment = (SELECT deployment FROM turn)
      AND revision = ANY (${`{${revisions.join(',')}}`}::bigint[])`;
    return this.#write({ change });
  }

  async release(): Promise<void> {
    await this.#tenure.end();
    await endLock(this.#rows, this.#claim.id, () => this.#isHeld()).catch(() => {});
  }

  /**
   * Writes are numbered, and the deployment's row has the number of the last. A write that is sent
   * again, or that arrives late, therefore changes nothing, and the row tells whether it was made.
   * `FOR KEY SHARE` holds off a takeover until the write is over, but lets a heartbeat through.
   */
  async #write({ change, latest, assignments = sql`` }: Write): Promise<void> {
    this.check();
    const { session, tables, deployment } = this.#rows;
    const { id } = this.#claim;
    const number = ++this.#writes;
    const heldLock = sql`SELECT FROM ${tables.locks} WHERE ${isHeld(this.#claim)}`;
    const statements = sql`
      WITH held AS (${heldLock} FOR KEY SHARE),
      turn AS (
        UPDATE ${tables.deployments} SET writer = ${id}, writes = ${number} ${assignments}
        WHERE deployment = ${deployment} AND EXISTS (SELECT FROM held)
          AND (writer <> ${id} OR writes < ${number}) AND revision = ${latest ?? sql`revision`}
        RETURNING deployment)
      ${change};
      SELECT writer = ${id} AND writes = ${number} AS is_made, EXISTS (${heldLock}) AS is_held
      FROM ${tables.deployments} WHERE deployment = ${deployment}`;
    const [outcome] = await session
      .run<{ is_made: boolean; is_held: boolean }>(statements, () => this.#isHeld())
      .catch((cause: unknown) => {
        if (this.#isHeld()) throw cause;
        const message = `${messageOf(this.signal.reason)} ${messageOf(cause)}`;
        throw failure('lock-lost', message, { cause });
      });
    if (!outcome?.is_held) this.#tenure.lose();
    if (outcome?.is_made) return;
    this.check();
    throw failure('lock-lost', `Another run has changed state since revision ${latest}.`);
  }

  #isHeld(): boolean {
    try {
      this.check();
      return true;
    } catch {
      return false;
    }
  }
}
