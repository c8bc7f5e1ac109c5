import { commandText } from '../engine/command-text.js';
import { failure } from '../model/diagnostic.js';
import { lockedBy } from '../state/stores/holder.js';
import { withCommand } from './command.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { storeOf } from './stores.js';

export interface UnlockOptions extends CommonOptions {
  /** Of the lock, so that a later run's is never broken by mistake. */
  readonly id: string;
  /** Break it even though its lease is live. */
  readonly force?: boolean;
}

/** Breaks a lock. Its holder can then neither write nor start another step. */
export function unlock(options: UnlockOptions): Promise<void> {
  const { id, force = false } = options;
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { deployment } = project;
    const store = await storeOf(command, project);
    const holder = await store.holder(deployment);
    if (holder?.id === id && !force) {
      throw failure('locked', lockedBy(deployment, holder).message, {
        hint: `Its lease is live. To break it anyway: ${commandText(command, 'unlock', id, '--force')}`,
      });
    }
    if (await store.unlock(deployment, id)) return;
    throw failure('unknown-lock', `Deployment "${deployment}" has no lock with the id "${id}".`, {
      hint: holder ? `Its lock has the id ${holder.id}.` : 'It is not locked.',
    });
  });
}
