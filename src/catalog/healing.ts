import { formatInstance } from '../model/address.js';
import { appendTo, reachable } from '../model/graph.js';
import type { Instance } from '../model/topology.js';
import type { Member } from './errand.js';
import { inOrder, type Scheduled } from './sequences.js';

/** What a heal does to which instances, by their canonical text. */
export interface Treatment {
  /** Those whose own `heal` operations run. */
  readonly healed: readonly string[];
  /** Those that are made again whole, and those of which only the scripts run again. */
  readonly reinstalled: readonly string[];
  readonly contained: readonly string[];
}

export function statusCheckOf(instance: Instance): Scheduled[] {
  return inOrder(instance, ['validation.check_status']);
}

export function healingOf(instance: Instance): Scheduled[] {
  const operations = inOrder(instance, ['preheal', 'heal', 'postheal']);
  return operations.some(({ name }) => name === 'heal') ? operations : [];
}

/** What contains what, by the canonical text of instances. */
export class Containment {
  readonly #contents = new Map<string, string[]>();

  constructor(members: ReadonlyMap<string, Member>) {
    for (const [text, { instance }] of members) {
      const { within } = instance.address;
      const container = instance.relationships.find(({ isContainment }) => isContainment)?.target;
      if (container !== undefined) appendTo(this.#contents, container, text);
      if (within) appendTo(this.#contents, formatInstance(within), text);
    }
  }

  /** The instances, with all that they contain. */
  subgraphOf(instances: readonly string[]): Set<string> {
    return reachable(instances, (text) => this.#contents.get(text) ?? []);
  }

  /** An instance that has no way to heal is reinstalled, and what it contains with it. */
  treat(unhealthy: readonly string[], canHeal: (instance: string) => boolean): Treatment {
    const reinstalled = unhealthy.filter((it) => !canHeal(it));
    const remade = this.subgraphOf(reinstalled);
    return {
      healed: unhealthy.filter((it) => !remade.has(it)),
      reinstalled,
      contained: [...remade],
    };
  }
}
