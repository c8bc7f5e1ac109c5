import { isNamedBy, requireMatches } from '../engine/selection.js';
import { resourceUrn } from '../formats/pulumi-names.js';
import { formatAddress } from '../model/address.js';
import { warning, type Diagnostic } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { Ledger } from '../model/ledger.js';
import { amended } from '../model/amendment.js';
import { objectKey, recordEntry, type State } from '../model/state.js';
import { appendSound } from '../state/surgery.js';
import { withCommand } from './command.js';
import { authorOf, readState, withLock } from './deployment.js';
import type { CommonOptions, LockOptions } from './options.js';
import { plainJson, type ExactJson } from './output-values.js';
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

export interface StateShowOptions extends CommonOptions {
  /** An address or a node's name. */
  readonly address: string;
  readonly showSensitive?: boolean;
}

export type ShownResource = {
  readonly address: string;
  readonly type: string;
  readonly deposed: boolean;
  readonly tainted: boolean;
  readonly protect: boolean;
  readonly dependencies: readonly string[];
  readonly values: ExactJson;
};

/** Needs a passphrase only to show sensitive values. */
export function stateShow(options: StateShowOptions): Promise<ShownResource[]> {
  const { address: name, showSensitive = false } = options;
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { resources } = (await readState(command, project, !showSensitive)).state;
    requireMatches(
      [name],
      resources.map(({ address }) => address),
    );
    const isNamed = isNamedBy([name]);
    return resources
      .filter(({ address }) => isNamed(address))
      .map(({ address, deposed, tainted, protect, dependencies, object, amendments }) => ({
        address: formatAddress(address),
        type: address.type,
        deposed,
        tainted,
        protect,
        dependencies: Object.keys(dependencies).toSorted(compareText),
        values: plainJson(amended(object.value, amendments), showSensitive),
      }))
      .toSorted((a, b) => compareText(a.address, b.address));
  });
}

export interface StateRemoveOptions extends CommonOptions, LockOptions {
  /** Addresses or node names. */
  readonly addresses: readonly string[];
}

/** Forgets resources without deleting them, and gives their addresses. It warns of their dependents. */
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
      const entry = recordEntry({ remove: keys, settle: keys });
      await locked.record((journal) => appendSound(journal, [entry]));
      command.report(dependentsLeft(locked.state, new Set(keys)));
      return [...new Set(named.map(({ address }) => formatAddress(address)))].toSorted(compareText);
    });
  });
}

function dependentsLeft(state: State, forgotten: ReadonlySet<string>): Diagnostic[] {
  const ledger = new Ledger(state);
  return state.resources.flatMap((resource) => {
    const lost = ledger.dependenciesOf(resource).filter((it) => forgotten.has(objectKey(it)));
    if (lost.length === 0 || forgotten.has(objectKey(resource))) return [];
    const names = lost.map(({ address }) => formatAddress(address)).join(', ');
    return warning('forgotten-dependency', `It still depends on ${names}, now forgotten.`, {
      address: formatAddress(resource.address),
      hint: 'Import what was forgotten, or the next apply creates it anew if the blueprint has it.',
    });
  });
}
