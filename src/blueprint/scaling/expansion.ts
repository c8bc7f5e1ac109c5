import { formatInstance, type InstanceAddress } from '../../model/address.js';
import { appendTo } from '../../model/graph.js';
import type { Node } from '../blueprint.js';
import { limitExceeded, limits } from '../../model/limits.js';
import type { Level } from './levels.js';

/** One instance of a node or of a scaling group. */
export interface Copy {
  readonly address: InstanceAddress;
  /** The canonical text of the address. */
  readonly text: string;
  /** The nearest instance above it that is a node's, and the nearest that is a group's. */
  readonly container?: Copy;
  readonly group?: Copy;
  /** The canonical text of the Compute instance that it is, or is contained in. */
  readonly host?: string;
  readonly node?: Node;
}

/** Every instance of every node. */
export class Expansion {
  readonly #copies = new Map<string, Copy[]>();
  /** For each node asked about, its instances by each group instance that they are in. */
  readonly #byGroup = new Map<string, Map<Copy, Copy[]>>();

  constructor(levels: readonly Level[], counts: ReadonlyMap<Level, number>) {
    let indexes = 0;
    for (const level of levels) {
      const count = counts.get(level) ?? 1;
      const copies: Copy[] = [];
      for (const parent of level.parent === undefined ? [undefined] : this.of(level.parent)) {
        indexes += count * (parent?.address.slot.length ?? 0);
        if (indexes > limits.addressIndexes) {
          const subject = 'indexes in the addresses of instances';
          throw limitExceeded(limits.addressIndexes, subject, level.node?.locate);
        }
        for (let index = 0; index < count; index++)
          copies.push(copyOf(level, parent, index, count));
      }
      this.#copies.set(level.name, copies);
    }
  }

  /** A node's instances, in the order of their indexes. */
  of(node: string): readonly Copy[] {
    return this.#copies.get(node) ?? [];
  }

  /** A node's instances in the innermost group instance that they share with `copy`, if any. */
  alongside(copy: Copy, node: string): readonly Copy[] | undefined {
    if (!copy.group) return undefined;
    const byGroup = this.#byGroup.get(node) ?? this.#indexByGroup(node);
    for (let group: Copy | undefined = copy.group; group; group = group.group) {
      const found = byGroup.get(group);
      if (found) return found;
    }
    return undefined;
  }

  #indexByGroup(node: string): Map<Copy, Copy[]> {
    const byGroup = new Map<Copy, Copy[]>();
    for (const copy of this.of(node)) {
      for (let { group } = copy; group; group = group.group) appendTo(byGroup, group, copy);
    }
    this.#byGroup.set(node, byGroup);
    return byGroup;
  }
}

function copyOf(
  { name, node }: Level,
  parent: Copy | undefined,
  index: number,
  count: number,
): Copy {
  const { indexes = [], slot = [] } = parent?.address ?? {};
  const address = {
    node: name,
    indexes: count === 1 ? indexes : [...indexes, index],
    slot: slot.length === 0 && index === 0 ? slot : [...slot, index],
  };
  const text = formatInstance(address);
  return {
    address,
    text,
    container: parent?.node ? parent : parent?.container,
    group: parent?.node ? parent.group : parent,
    host: node?.isHost ? text : parent?.host,
    node,
  };
}
