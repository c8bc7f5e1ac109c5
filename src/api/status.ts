import { formatAddress } from '../model/address.js';
import { compareText } from '../model/equality.js';
import type { LockHolder } from '../model/store.js';
import { withCommand } from './command.js';
import { readState } from './deployment.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { storeOf } from './stores.js';

export type Status = {
  readonly deployment: string;
  /** How many runs have changed state. */
  readonly revision: number;
  readonly resources: number;
  /** The operations that were begun and not seen to end. Under a lock they may still be running. */
  readonly pending: readonly {
    readonly address: string;
    readonly operation: 'create' | 'update' | 'delete';
  }[];
  readonly lock: LockHolder | null;
};

/** Needs no passphrase. */
export function status(options: CommonOptions = {}): Promise<Status> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { state } = await readState(command, project, true);
    return {
      deployment: project.deployment,
      revision: state.revision,
      resources: state.resources.length,
      pending: state.pending
        .map(({ operation, resource }) => ({ address: formatAddress(resource.address), operation }))
        .toSorted((a, b) => compareText(a.address, b.address)),
      lock: (await (await storeOf(command, project)).holder(project.deployment)) ?? null,
    };
  });
}
