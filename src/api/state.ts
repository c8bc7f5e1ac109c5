import { isNamedBy, requireMatches } from '../engine/selection.js';
import { resourceUrn } from '../formats/pulumi-names.js';
import { formatAddress } from '../model/address.js';
import { compareText } from '../model/equality.js';
import { objectKey, recordEntry } from '../model/state.js';
import { withCommand } from './command.js';
import { authorOf, readState, withLock } from './deployment.js';
import type { CommonOptions, LockOptions } from './options.js';
import { loadProject } from './project.js';

export type ListedResource = {
  readonly address: string;
  readonly type: string;
  readonly urn: string;
  /** Present on an object that has been replaced and waits to be deleted. */
  readonly deposed?: true;
};

/** Needs no passphrase. */
export function stateList(options: CommonOptions = {}): Promise<ListedResource[]> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { state } = await readState(command, project, true);
    return state.resources
      .map((resource) => ({
        address: formatAddress(resource.address),
        type: resource.address.type,
        urn: resourceUrn(authorOf(project), resource),
        ...(resource.deposed && { deposed: true as const }),
      }))
      .toSorted((a, b) => compareText(a.address, b.address));
  });
}

export interface StateRemoveOptions extends CommonOptions, LockOptions {
  /** Addresses or node names. */
  readonly addresses: readonly string[];
}

/** Forgets resources without deleting them, and gives their addresses. */
export function stateRemove(options: StateRemoveOptions): Promise<string[]> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    return withLock(command, project, { ...options, purpose: 'state rm' }, async (locked) => {
      const { resources, pending } = locked.state;
      const all = [...resources, ...pending.map(({ resource }) => resource)];
      requireMatches(
        options.addresses,
        all.map(({ address }) => address),
      );
      const isNamed = isNamedBy(options.addresses);
      const named = all.filter(({ address }) => isNamed(address));
      const keys = named.map(objectKey);
      await locked.record((journal) => journal.append(recordEntry({ remove: keys, settle: keys })));
      return [...new Set(named.map(({ address }) => formatAddress(address)))].toSorted(compareText);
    });
  });
}
