import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { failure, systemCodeOf, type TopoplanError } from '../../model/diagnostic.js';
import type { LockHolder, StoreOptions } from '../../model/store.js';

/** A holder as a store keeps it. */
export type Claim = Omit<LockHolder, 'heartbeat'> & {
  /** The set of processes in which its `pid` has a meaning. */
  readonly space: string;
  readonly leaseSeconds: number;
};

/** Containers, and machines cloned from one image, share a name but not their processes. */
function processSpace(): string {
  const [boot, namespace] = ['/proc/sys/kernel/random/boot_id', '/proc/self/ns/pid'];
  if (!existsSync(boot)) return hostname();
  return `${hostname()} ${readFileSync(boot, 'utf8').trim()} ${readlinkSync(namespace)}`;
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
      hint: `Wait with --lock-timeout; a lock lapses by itself once its holder has stopped. Its id, for "topoplan unlock", is ${id}.`,
    },
  );
}
