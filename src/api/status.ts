import { formatAddress } from '../model/address.js';
import { compareText } from '../model/equality.js';
import { valueAt } from '../model/path.js';
import { operationDriver, unfinishedMember } from '../model/script-program.js';
import { sharedSecrets, type LockHolder } from '../model/store.js';
import { withCommand } from './command.js';
import { readState } from './deployment.js';
import { openHistory } from './history-reader.js';
import type { ListedRevision } from './history.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { storeOf } from './stores.js';

export type Status = {
  readonly deployment: string;
  /** How many runs have changed state. */
  readonly revision: number;
  readonly resources: number;
  /** The latest that changed state, or is changing it. */
  readonly lastRun: ListedRevision | null;
  /** The operations that were begun and not seen to end. Under a lock they may still be running. */
  readonly pending: readonly {
    readonly address: string;
    readonly operation: 'create' | 'update' | 'delete';
  }[];
  /** The nodes whose scripts have stopped part way. The next apply or destroy resumes at `operation`. */
  readonly halfDone: readonly { readonly address: string; readonly operation: string }[];
  readonly lock: LockHolder | null;
  /** The other deployments in the store. */
  readonly others: readonly string[];
};

/** Needs no passphrase. */
export function status(options: CommonOptions = {}): Promise<Status> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { state } = await readState(command, project, true);
    const history = await openHistory(command, project);
    const latest = (await history.revisions()).findLast((it) => it >= state.revision);
    return {
      deployment: project.deployment,
      revision: state.revision,
      resources: state.resources.length,
      lastRun: (latest === undefined ? undefined : await history.list(latest)) ?? null,
      pending: state.pending
        .map(({ operation, resource }) => ({ address: formatAddress(resource.address), operation }))
        .toSorted((a, b) => compareText(a.address, b.address)),
      halfDone: state.resources
        .filter(({ connection }) => connection.driver === operationDriver)
        .flatMap(({ address, object }) => {
          const operation = valueAt(object.value, [unfinishedMember, 'operation']);
          return typeof operation === 'string'
            ? { address: formatAddress(address), operation }
            : [];
        })
        .toSorted((a, b) => compareText(a.address, b.address)),
      lock: history.holder ?? null,
      others: (await (await storeOf(command, project)).deployments()).filter(
        (name) => name !== project.deployment && name !== sharedSecrets,
      ),
    };
  });
}
