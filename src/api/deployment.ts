import type { SavedPlan } from '../formats/saved-plan.js';
import { diagnosticsOf, TopoplanError } from '../model/diagnostic.js';
import type { State } from '../model/state.js';
import type { Journal, Lease, StoredText } from '../model/store.js';
import { Recording, type Author } from '../state/recording.js';
import { replay, type Replayed } from '../state/replay.js';
import { lockedBy } from '../state/stores/holder.js';
import { Chronicle } from './chronicle.js';
import type { Command } from './command.js';
import { whileLocked, withLease } from './lease.js';
import { NodeSecrets } from './node-secrets.js';
import type { LockOptions } from './options.js';
import type { Project } from './project.js';
import { rescue } from './rescue.js';
import { keyAdmission } from './store-key.js';
import { loadSecrets } from './stored-secrets.js';
import { readStored, requireOwnState } from './stored-state.js';
import { storeOf } from './stores.js';
import { version } from './version.js';

export function authorOf({ name, deployment }: Project): Author {
  return { project: name, deployment, version, now: () => new Date() };
}

/** Reads state without a lock. With `blind`, secrets stay shut and need no passphrase. */
export async function readState(
  command: Command,
  project: Project,
  blind = false,
): Promise<Replayed> {
  const stored = await readStored(command, project);
  return blind ? replay(stored, command.passphrase, true) : openState(command, project, stored);
}

async function openState(
  command: Command,
  project: Project,
  stored: StoredText,
): Promise<Replayed> {
  await loadSecrets(command, project);
  command.secretStore = new NodeSecrets(command, project);
  const loaded = replay(stored, command.passphrase);
  command.redactor.learn(loaded.state);
  requireOwnState(project, loaded);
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
    const holder = isBusy
      ? await (await storeOf(command, project)).holder(project.deployment)
      : undefined;
    if (holder) throw lockedBy(project.deployment, holder);
    return loaded;
  });
}

export interface Locked extends Replayed {
  readonly lease: Lease;
  /**
   * Lets `work` write to the journal, and then folds that into a new revision, however it ended.
   * `saved` is the plan that it carries out, if any.
   */
  record<T>(
    work: (journal: Journal) => Promise<T>,
    saved?: SavedPlan,
  ): Promise<{ result: T; state: State }>;
}

/** Holds the deployment's lock for as long as `work` takes. */
export async function withLock<T>(
  command: Command,
  project: Project,
  options: LockOptions & { readonly purpose: string },
  work: (locked: Locked) => Promise<T>,
): Promise<T> {
  return withLease(command, project, options, async (lease) => {
    const held = await lease.load();
    const stored = held.snapshot === undefined ? await readStored(command, project) : held;
    const loaded = await openState(command, project, stored);
    const admitKey = keyAdmission(command, project, loaded.cipher);
    const record: Locked['record'] = async (write, saved) => {
      await admitKey();
      const { purpose } = options;
      const chronicle = new Chronicle({
        command,
        project,
        lease,
        cipher: loaded.cipher,
        purpose,
        saved,
      });
      if (loaded.entries > 0) await chronicle.closeInterrupted(loaded.state);
      const recording = await Recording.start(lease, authorOf(project), loaded, (revision) =>
        chronicle.open(revision),
      );
      const finish = async (): Promise<State> => {
        const state = await recording.finish().catch(async (thrown: unknown) => {
          throw new TopoplanError(
            await rescue(command, project, recording, chronicle.started, thrown),
            {
              cause: thrown,
            },
          );
        });
        await chronicle.close(recording.base, state);
        // A script may have made a secret that no plan foresaw.
        await admitKey();
        return state;
      };
      const result = await write(recording).catch(async (thrown: unknown) => {
        command.report(diagnosticsOf(thrown));
        const further = await finish().then(() => [], diagnosticsOf);
        throw new TopoplanError([...diagnosticsOf(thrown), ...further], { cause: thrown });
      });
      return { result, state: await finish() };
    };
    return work({ ...loaded, lease, record });
  });
}
