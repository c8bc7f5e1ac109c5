import { Connections } from '../engine/connections.js';
import { requireRecovered, settlePending, type Verdict } from '../engine/recovery.js';
import { withCommand } from './command.js';
import { withLock } from './deployment.js';
import type { CommonOptions, LockOptions } from './options.js';
import { loadStateDrivers } from './planning.js';
import { loadProject } from './project.js';
import { restore } from './restore.js';

export interface RecoverOptions extends CommonOptions, LockOptions {
  /** Interrupted creations that did happen, with the id that the provider imports each by. */
  readonly adopt?: readonly { readonly address: string; readonly id: string }[];
  /** Interrupted creations that did not happen. */
  readonly notCreated?: readonly string[];
  /** Interrupted operations that are safe to repeat. */
  readonly rerun?: readonly string[];
  /** A file of results that a run could not record. It comes before any verdict. */
  readonly restore?: string;
}

/** Records what became of interrupted operations. Given no verdict, it throws for those that need one. */
export function recover(options: RecoverOptions = {}): Promise<void> {
  const { adopt = [], notCreated = [], rerun = [] } = options;
  const verdicts: Verdict[] = [
    ...adopt.map(({ address, id }) => ({ kind: 'adopt', address, id }) as const),
    ...notCreated.map((address) => ({ kind: 'not-created', address }) as const),
    ...rerun.map((address) => ({ kind: 'rerun', address }) as const),
  ];
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const lock = { ...options, purpose: 'recover' };
    const { restore: file } = options;
    if (file !== undefined) {
      await withLock(command, project, lock, (locked) => restore(command, project, locked, file));
      if (verdicts.length === 0) return;
    }
    await withLock(command, project, lock, async (locked) => {
      await loadStateDrivers(command, project, locked.state);
      if (verdicts.length === 0) requireRecovered(command, locked.state.pending);
      await locked.record((journal) =>
        settlePending(command, new Connections(command), journal, verdicts),
      );
    });
  });
}
