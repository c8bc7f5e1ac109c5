import { randomUUID } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { failure, systemCodeOf, type TopoplanError } from '../../model/diagnostic.js';
import type { LockHolder, StoreOptions } from '../../model/store.js';

/** A holder as a store keeps it. */
export type Claim = Omit<LockHolder, 'heartbeat'> & {
  /** The set of processes in which its `pid` has a meaning. */
  readonly space: string;
  readonly leaseSeconds: number;
};

/** Containers may share a host name and still not see each other's processes. */
function processSpace(): string {
  const namespace = '/proc/self/ns/pid';
  return `${hostname()} ${existsSync(namespace) ? readlinkSync(namespace) : ''}`;
}

export function newClaim({ user, leaseSeconds }: StoreOptions, purpose: string): Claim {
  const since = new Date().toISOString();
  const space = processSpace();
  return {
    id: randomUUID(),
    user,
    host: hostname(),
    pid: process.pid,
    purpose,
    since,
    space,
    leaseSeconds,
  };
}

/**
 * The holder, unless its lease has run out or it was a process on this host that has ended. Both
 * times are by the store's clock.
 */
export function liveHolder(claim: Claim, heartbeat: Date, now: Date): LockHolder | undefined {
  const { space, leaseSeconds, ...holder } = claim;
  if (now.getTime() - heartbeat.getTime() > leaseSeconds * 1000) return undefined;
  if (space === processSpace() && !isRunning(holder.pid)) return undefined;
  return { ...holder, heartbeat: heartbeat.toISOString() };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return systemCodeOf(thrown) !== 'ESRCH';
  }
}

export function lockedBy(deployment: string, holder: LockHolder): TopoplanError {
  const { id, user, host, pid, purpose, since, heartbeat } = holder;
  const who = `${user} on ${host} (process ${pid})`;
  return failure(
    'locked',
    `Deployment "${deployment}" is locked by ${who}, for ${purpose}, since ${since}. Its last heartbeat was at ${heartbeat}.`,
    {
      hint: `Wait with --lock-timeout; a lock lapses by itself once its holder has stopped. To break it now: topoplan unlock ${id} --force`,
    },
  );
}
