import { randomUUID } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { failure, systemCodeOf, type TopoplanError } from '../../model/diagnostic.js';
import type { LockHolder } from '../../model/store.js';

export const heartbeatMilliseconds = 5_000;
const leaseMilliseconds = 60_000;

/** A holder as a store keeps it. `space` tells in which set of processes its `pid` has a meaning. */
export type Claim = Omit<LockHolder, 'heartbeat'> & { readonly space: string };

/** Containers may share a host name and still not see each other's processes. */
function processSpace(): string {
  const namespace = '/proc/self/ns/pid';
  return `${hostname()} ${existsSync(namespace) ? readlinkSync(namespace) : ''}`;
}

export function newClaim(user: string, purpose: string): Claim {
  const since = new Date().toISOString();
  const space = processSpace();
  return { id: randomUUID(), user, host: hostname(), pid: process.pid, purpose, since, space };
}

/** The holder, unless its lease has run out or it was a process on this host that has ended. */
export function liveHolder({ space, ...holder }: Claim, heartbeat: Date): LockHolder | undefined {
  if (Date.now() - heartbeat.getTime() > leaseMilliseconds) return undefined;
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
  const { user, host, pid, purpose, since } = holder;
  const who = `${user} on ${host} (process ${pid})`;
  return failure(
    'locked',
    `Deployment "${deployment}" is locked by ${who}, for ${purpose}, since ${since}.`,
    {
      hint: `Wait with --lock-timeout. A lock lapses ${leaseMilliseconds / 1000} s after its holder stops.`,
    },
  );
}

export function lockLost(): TopoplanError {
  return failure('lock-lost', 'Another run has taken over the lock, so this one has stopped.');
}
