import { createHash } from 'node:crypto';
import { aliasesOf, modulesOf, type FormerNames, type InstanceAddress } from '../model/address.js';
import type { Decisions } from '../model/state.js';
import type { Instance } from '../model/topology.js';
import { mapOf, member } from '../model/value.js';

/**
 * Gives Cloudify-style instance ids and indexes, which names and tags are built from. A new one derives from
 * the deployment and the address, so planning stores nothing. A renamed node keeps its old ones.
 */
export class InstanceIds {
  readonly #deployment: string;
  readonly #stored: Decisions['instanceIds'];
  readonly #storedIndexes: Decisions['instanceIndexes'];
  readonly #indexes = new Map<string, number>();
  readonly #existing: ReadonlySet<string>;
  readonly #kept: Map<string, string>;
  /** The instance that has each id. */
  readonly #owners: Map<string, string>;

  /** `existing` are the instances that have resources in state. */
  constructor(deployment: string, decisions: Decisions, existing: readonly InstanceAddress[]) {
    this.#deployment = deployment;
    this.#stored = decisions.instanceIds;
    this.#storedIndexes = decisions.instanceIndexes;
    this.#owners = new Map(Object.entries(this.#stored).map(([key, id]) => [id, key]));
    this.#existing = new Set(existing.flatMap((it) => [...modulesOf(it), it]).map(keyOf));
    // An instance that this plan deletes, or that a partial run leaves behind, keeps its id.
    this.#kept = new Map(Object.entries(this.#stored).filter(([key]) => this.#existing.has(key)));
  }

  get decisions(): Pick<Decisions, 'instanceIds' | 'instanceIndexes'> {
    return { instanceIds: mapOf(this.#kept), instanceIndexes: mapOf(this.#indexes) };
  }

  /** Gives each instance the index that it had, as a change of counts moves it in the order. */
  renumber(instances: readonly Instance[]): Instance[] {
    const storedIndex = ({ address, lifecycle }: Instance): number | undefined =>
      aliasesOf(address, lifecycle).flatMap(
        (alias) => member(this.#storedIndexes, keyOf(alias)) ?? [],
      )[0];
    const taken = new Set(instances.map((it) => `${siteOf(it.address)} ${storedIndex(it)}`));
    const lowestFree = new Map<string, number>();
    return instances.map((instance) => {
      const { address } = instance;
      const site = siteOf(address);
      let index = storedIndex(instance);
      if (index === undefined) {
        index = lowestFree.get(site) ?? 1;
        while (taken.has(`${site} ${index}`)) index++;
        lowestFree.set(site, index + 1);
      }
      if (address.slot.length > 0 || index !== 1) this.#indexes.set(keyOf(address), index);
      return index === instance.index ? instance : { ...instance, index };
    });
  }

  idOf(
    address: InstanceAddress,
    renamedFrom: readonly string[],
    formerlyWithin: FormerNames['formerlyWithin'] = [],
  ): string {
    const { slot } = address;
    const aliases = aliasesOf(address, { renamedFrom, formerlyWithin });
    const isKnown = (alias: InstanceAddress): boolean =>
      Object.hasOwn(this.#stored, keyOf(alias)) || this.#existing.has(keyOf(alias));
    // State does not show an instance without resources, so there the latest former name counts.
    const origin = aliases.find(isKnown) ?? aliases.at(-1) ?? address;
    const key = keyOf(address);
    const isOwn = (owner: string): boolean => aliases.some((alias) => keyOf(alias) === owner);
    const derived = this.#derive(address);
    const inherited = origin === address ? derived : this.#derive(origin);
    let id = member(this.#stored, keyOf(origin)) ?? inherited;
    // Six characters can collide among thousands of instances, or with an id that a rename kept.
    for (let attempt = 1; !isOwn(this.#owners.get(id) ?? key); attempt++) {
      id = this.#derive({ ...address, slot: [...slot, -attempt] });
    }
    this.#owners.set(id, key);
    if (id !== derived) this.#kept.set(key, id);
    return id;
  }

  #derive(address: InstanceAddress): string {
    const digest = createHash('sha256')
      .update(`${this.#deployment} ${keyOf(address)}`)
      .digest();
    return `${address.node}_${digest.readUIntBE(0, 6).toString(36).padStart(6, '0').slice(-6)}`;
  }
}

/** The decisions that give instances the ids and indexes that they have had elsewhere. */
export function givenIdentities(
  instances: readonly Pick<Instance, 'address' | 'id' | 'index'>[],
): Pick<Decisions, 'instanceIds' | 'instanceIndexes'> {
  return {
    instanceIds: mapOf(instances.map(({ address, id }) => [keyOf(address), id])),
    instanceIndexes: mapOf(instances.map(({ address, index }) => [keyOf(address), index])),
  };
}

/** The decisions once each instance has moved to a place that had none, with its id and index. */
export function withInstancesMoved(
  deployment: string,
  decisions: Decisions,
  moves: readonly { readonly from: InstanceAddress; readonly to: InstanceAddress }[],
): Decisions {
  const known = new InstanceIds(deployment, decisions, []);
  const ids = new Map(Object.entries(decisions.instanceIds));
  const indexes = new Map(Object.entries(decisions.instanceIndexes));
  for (const { from, to } of moves) {
    const index = indexes.get(keyOf(from));
    ids.delete(keyOf(from));
    indexes.delete(keyOf(from));
    ids.set(keyOf(to), known.idOf(from, []));
    // An index is one of a kind only among the instances that it was given out with.
    const staysApart =
      siteOf(from) === siteOf(to) ||
      keyOf({ ...from, within: to.within, node: to.node }) === keyOf(to);
    if (index !== undefined && staysApart) indexes.set(keyOf(to), index);
  }
  return { ...decisions, instanceIds: mapOf(ids), instanceIndexes: mapOf(indexes) };
}

function keyOf(address: InstanceAddress): string {
  return `${siteOf(address)}[${address.slot.join('/')}]`;
}

/** A placed node counts its instances on each cluster apart, and any node in each Component. */
function siteOf({ within, node, cluster }: InstanceAddress): string {
  if (within) return `${keyOf(within)}.${node}`;
  return cluster === undefined ? node : `${node}@${cluster}`;
}
