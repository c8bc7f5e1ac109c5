import type { LockHolder } from '../../../model/store.js';
import { liveHolder, lockedBy, type Claim } from '../holder.js';
import type { Tables } from './layout.js';
import type { Session } from './session.js';
import { sql, type Sql } from './sql.js';

/** One deployment's rows, and the way to them. */
export interface Rows {
  readonly session: Session;
  readonly tables: Tables;
  readonly deployment: string;
}

interface LockRow {
  readonly id: string;
  readonly claim: string;
  /** Seconds since 1970, as is `now`. */
  readonly heartbeat: string;
  readonly now: string;
}

const heartbeatSeconds = sql`extract(epoch FROM heartbeat)::numeric`;

async function inspect({ session, tables, deployment }: Rows): Promise<LockRow | undefined> {
  const [row] = await session.run<LockRow>(sql`
    SELECT id, claim, ${heartbeatSeconds} AS heartbeat,
      extract(epoch FROM clock_timestamp())::numeric AS now
    FROM ${tables.locks} WHERE deployment = ${deployment}`);
  return row;
}

function dateOf(seconds: string): Date {
  return new Date(Number(seconds) * 1000);
}

function holderIn(row: LockRow | undefined): LockHolder | undefined {
  return row && liveHolder(JSON.parse(row.claim) as Claim, dateOf(row.heartbeat), dateOf(row.now));
}

export async function holderOf(rows: Rows): Promise<LockHolder | undefined> {
  return holderIn(await inspect(rows));
}

/** Replaces a lock only if it is still as it was seen. Gives the time just before it was asked for. */
export async function takeLock(rows: Rows, claim: Claim): Promise<number> {
  const { session, tables, deployment } = rows;
  for (;;) {
    const seen = await inspect(rows);
    const holder = holderIn(seen);
    if (holder) throw lockedBy(deployment, holder);
    const since = Date.now();
    const taken = await session.run(sql`
      INSERT INTO ${tables.deployments} (deployment) VALUES (${deployment}) ON CONFLICT DO NOTHING;
      INSERT INTO ${tables.locks} VALUES (${deployment}, ${claim.id}, '', 'epoch')
        ON CONFLICT DO NOTHING;
      UPDATE ${tables.locks}
        SET id = ${claim.id}, claim = ${JSON.stringify(claim)}, heartbeat = clock_timestamp()
        WHERE deployment = ${deployment} AND (id = ${claim.id}
          OR (id = ${seen?.id ?? ''} AND ${heartbeatSeconds} = ${seen?.heartbeat ?? 0}))
        RETURNING 1`);
    if (taken.length > 0) return since;
  }
}

/** The condition on a lock's row that it is this claim's and has not run out. */
export function isHeld({ id, leaseSeconds }: Claim): Sql {
  return sql`id = ${id} AND heartbeat >= clock_timestamp() - ${leaseSeconds} * interval '1 second'`;
}

/** It is tried once, since the next heartbeat is the retry. */
export async function renewLock({ session, tables }: Rows, claim: Claim): Promise<boolean> {
  const renewal = sql`
    UPDATE ${tables.locks} SET heartbeat = clock_timestamp() WHERE ${isHeld(claim)} RETURNING 1`;
  return (await session.run(renewal, () => false)).length > 0;
}

/** Makes a lock run out for good. Tells whether it was the deployment's last. */
export async function endLock(rows: Rows, id: string, isWanted?: () => boolean): Promise<boolean> {
  const ending = sql`
    UPDATE ${rows.tables.locks} SET heartbeat = 'epoch'
    WHERE deployment = ${rows.deployment} AND id = ${id} RETURNING 1`;
  return (await rows.session.run(ending, isWanted)).length > 0;
}
