import { setTimeout as sleep } from 'node:timers/promises';
import { diagnosticsOf } from '../model/diagnostic.js';
import type { Lease } from '../model/store.js';
import type { Command } from './command.js';
import type { LockOptions } from './options.js';
import type { Project } from './project.js';
import { storeOf } from './stores.js';

const lockRetryMilliseconds = 200;

/** Holds the lock of `name`, by default the deployment, and reads nothing. */
export async function withLease<T>(
  command: Command,
  project: Project,
  options: LockOptions & { readonly purpose: string; readonly name?: string },
  work: (lease: Lease) => Promise<T>,
): Promise<T> {
  const store = await storeOf(command, project);
  const { name = project.deployment, purpose } = options;
  const lease = await whileLocked(command, options, () => store.lock(name, purpose));
  try {
    return await work(lease);
  } finally {
    await lease.release();
  }
}

/** Tries again for as long as another run holds the lock, up to the time-out. */
export async function whileLocked<T>(
  command: Command,
  { lockTimeout = 0 }: LockOptions,
  attempt: () => Promise<T>,
): Promise<T> {
  const deadline = Date.now() + lockTimeout * 1000;
  for (;;) {
    try {
      return await attempt();
    } catch (thrown) {
      const isLocked = diagnosticsOf(thrown)[0]?.code === 'locked';
      if (!isLocked || command.stop.aborted || Date.now() >= deadline) throw thrown;
      await sleep(lockRetryMilliseconds);
    }
  }
}
