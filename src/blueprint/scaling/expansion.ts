import { formatInstance, type InstanceAddress } from '../../model/address.js';
import type { App, Cluster } from '../../model/fleet.js';
import { appendTo } from '../../model/graph.js';
import { limitExceeded, limits } from '../../model/limits.js';
import type { Node } from '../blueprint.js';
import type { Level } from './levels.js';

/** One instance of a node or of a scaling group. */
export interface Copy {
  readonly address: InstanceAddress;
  /** The canonical text of the address. */
  readonly text: string;
  readonly cluster?: Cluster;
  /** The nearest instance above it that is a node's, and the nearest that is a group's. */
  readonly container?: Copy;
  readonly group?: Copy;
  /** The canonical text of the Compute instance that it is, or is contained in. */
  readonly host?: string;
  readonly node?: Node;
}

/** Every instance of every node. */
export class Expansion {
  readonly #apps: ReadonlyMap<string, App>;
  readonly #copies = new Map<string, Copy[]>();
  /** For each node asked about, its instances by each group instance and cluster that they are in. */
  readonly #indexes = new Map<string, Map<Copy | string, Copy[]>>();

  constructor(
    levels: readonly Level[],
    apps: ReadonlyMap<string, App>,
    countOf: (level: Level, cluster: Cluster | undefined) => number,
    within?: InstanceAddress,
  ) {
    this.#apps = apps;
    const made = { nodes: 0, groups: 0, indexes: 0 };
    for (const level of levels) {
      const [kind, locate] = [level.node ? 'nodes' : 'groups', level.node?.locate] as const;
      const copies: Copy[] = [];
      for (const { parent, cluster } of this.#sitesOf(level)) {
        const count = countOf(level, cluster);
        if ((made[kind] += count) > limits.instances) {
          throw limitExceeded(limits.instances, 'instances', locate);
        }
        made.indexes += count * (parent?.address.slot.length ?? 0);
        if (made.indexes > limits.addressIndexes) {
          throw limitExceeded(
            limits.addressIndexes,
            'indexes in the addresses of instances',
            locate,
          );
        }
        for (let index = 0; index < count; index++)
          copies.push(copyOf(level, { parent, cluster }, index, count, within));
      }
      this.#copies.set(level.name, copies);
    }
  }

  /** A node's instances, in the order of their indexes. */
  of(node: string): readonly Copy[] {
    return this.#copies.get(node) ?? [];
  }

  /** A node's instances on the cluster of `copy` or, for another app that is not there, all. */
  near({ address, cluster }: Copy, node: string): readonly Copy[] {
    if (!cluster || !this.#apps.has(node)) return this.of(node);
    const isSameApp = this.#apps.get(node) === this.#apps.get(address.node);
    return this.#indexOf(node).get(cluster.id) ?? (isSameApp ? [] : this.of(node));
  }

  /** Those of `near` in the innermost group instance that they share with `copy`, if any. */
  alongside(copy: Copy, node: string): readonly Copy[] | undefined {
    for (let { group } = copy; group; group = group.group) {
      const found = this.#indexOf(node).get(group);
      if (!found) continue;
      if (!copy.cluster || group.cluster) return found;
      const near = new Set(this.near(copy, node));
      return found.filter((other) => near.has(other));
    }
    return undefined;
  }

  *#sitesOf({ name, parent: above }: Level): Generator<Site> {
    const clusters = this.#apps.get(name)?.clusters;
    const ids = new Set(clusters?.map(({ id }) => id));
    for (const parent of above === undefined ? [undefined] : this.of(above)) {
      if (!parent?.cluster)
        for (const cluster of clusters ?? [undefined]) yield { parent, cluster };
      else if (ids.has(parent.cluster.id)) yield { parent, cluster: parent.cluster };
    }
  }

  #indexOf(node: string): ReadonlyMap<Copy | string, Copy[]> {
    const known = this.#indexes.get(node);
    if (known) return known;
    const index = new Map<Copy | string, Copy[]>();
    for (const copy of this.of(node)) {
      if (copy.cluster) appendTo(index, copy.cluster.id, copy);
      for (let { group } = copy; group; group = group.group) appendTo(index, group, copy);
    }
    this.#indexes.set(node, index);
    return index;
  }
}

/** Where a level has its count of instances. */
interface Site {
  readonly parent: Copy | undefined;
  readonly cluster: Cluster | undefined;
}

function copyOf(
  { name, node }: Level,
  { parent, cluster }: Site,
  index: number,
  count: number,
  within: InstanceAddress | undefined,
): Copy {
  const { indexes = [], slot = [] } = parent?.address ?? {};
  const clusterId = cluster?.id ?? within?.cluster;
  const address = {
    ...(within && { within }),
    node: name,
    ...(clusterId !== undefined && { cluster: clusterId }),
    indexes: count === 1 ? indexes : [...indexes, index],
    slot: slot.length === 0 && index === 0 ? slot : [...slot, index],
  };
  const text = formatInstance(address);
  return {
    address,
    text,
    cluster,
    container: parent?.node ? parent : parent?.container,
    group: parent?.node ? parent.group : parent,
    host: node?.isHost ? text : parent?.host,
    node,
  };
}
