import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diagnosticsOf, TopoplanError } from '../model/diagnostic.js';
import type { State } from '../model/state.js';
import type { Journal, Store, StoredText } from '../model/store.js';
import { Recording, type Author } from '../state/recording.js';
import { replay, type Replayed } from '../state/replay.js';
import { FolderStore } from '../state/stores/folder.js';
import { lockedBy } from '../state/stores/holder.js';
import type { Command } from './command.js';
import type { LockOptions } from './options.js';
import type { Project } from './project.js';
import { version } from './version.js';

const lockRetryMilliseconds = 200;

export function storeOf({ directory, environment }: Command, project: Project): Store {
  const user = environment['USER'] || environment['LOGNAME'] || 'someone';
  return new FolderStore(resolve(directory, project.store), user);
}

export function authorOf({ name, deployment }: Project): Author {
  return { project: name, deployment, version, now: () => new Date() };
}

/** Reads state without a lock. With `blind`, secrets stay shut and need no passphrase. */
export async function readState(
  command: Command,
  project: Project,
  blind = false,
): Promise<Replayed> {
  const stored = await storeOf(command, project).read(project.deployment);
  return blind ? replay(stored, command.passphrase, true) : openState(command, stored);
}

function openState(command: Command, stored: StoredText): Replayed {
  const loaded = replay(stored, command.passphrase);
  command.redactor.learn(loaded.state);
  return loaded;
}

/** Reads state to plan on. Another run's steps in flight would pass for interrupted ones. */
export function readSettledState(
  command: Command,
  project: Project,
  options: LockOptions,
): Promise<Replayed> {
  return whileLocked(command, options, async () => {
    const loaded = await readState(command, project);
    const isBusy = loaded.entries > 0;
    const holder = isBusy ? await storeOf(command, project).holder(project.deployment) : undefined;
    if (holder) throw lockedBy(project.deployment, holder);
    return loaded;
  });
}

export interface Locked extends Replayed {
  /** Lets `work` write to the journal, and then folds that into a new revision, however it ended. */
  record<T>(work: (journal: Journal) => Promise<T>): Promise<{ result: T; state: State }>;
}

/** Holds the deployment's lock for as long as `work` takes. */
export async function withLock<T>(
  command: Command,
  project: Project,
  options: LockOptions & { readonly purpose: string },
  work: (locked: Locked) => Promise<T>,
): Promise<T> {
  const lease = await whileLocked(command, options, () =>
    storeOf(command, project).lock(project.deployment, options.purpose),
  );
  try {
    const loaded = openState(command, await lease.load());
    const record: Locked['record'] = async (write) => {
      const recording = await Recording.start(lease, authorOf(project), loaded);
      const result = await write(recording).catch(async (thrown: unknown) => {
        const further = await recording.finish().then(() => [], diagnosticsOf);
        throw new TopoplanError([...diagnosticsOf(thrown), ...further], { cause: thrown });
      });
      return { result, state: await recording.finish() };
    };
    return await work({ ...loaded, record });
  } finally {
    await lease.release();
  }
}

/** Tries again for as long as another run holds the lock, up to the time-out. */
async function whileLocked<T>(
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
