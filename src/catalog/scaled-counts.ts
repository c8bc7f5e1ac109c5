import { formatNode, modulesOf, type InstanceAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { reachable } from '../model/graph.js';
import type { Decisions, ScaledCount } from '../model/state.js';
import type { Scalable } from '../model/topology.js';
import { mapOf, member } from '../model/value.js';

/** Gives the counts that `scale` has set. Each stands until the blueprint's own count changes. */
export class ScaledCounts {
  readonly #stored: Decisions['counts'];
  readonly #kept = new Map<string, ScaledCount>();
  readonly #parents = new Map<string, string[]>();

  constructor(stored: Decisions['counts']) {
    this.#stored = stored;
  }

  get decisions(): Decisions['counts'] {
    return mapOf(this.#kept);
  }

  /** Every node and scaling group that has been asked about. */
  get names(): string[] {
    return [...this.#parents.keys()];
  }

  /** `prefix` is that of the Component whose blueprint has it, as `declarationPrefix` gives it. */
  countOf(scalable: Scalable, prefix = '', formerPrefixes: readonly string[] = []): number {
    const { renamedFrom, parent, wanted, least, most } = scalable;
    const name = prefix + scalable.name;
    this.#parents.set(name, parent === undefined ? [] : [prefix + parent]);
    const [scaled] = [scalable.name, ...renamedFrom].flatMap((it) =>
      [prefix, ...formerPrefixes].flatMap((each) => member(this.#stored, each + it) ?? []),
    );
    if (!scaled || (scaled.over.length > 0 && !scaled.over.includes(wanted))) return wanted;
    const { count } = scaled;
    if (count < least || count > most) {
      const limit = count < least ? `min_instances is ${least}` : `max_instances is ${most}`;
      throw failure('invalid-count', `"${name}" cannot be scaled to ${count}: its ${limit}.`, {
        ...scalable.locate(),
        hint: 'Scale it to a count within its limits, or change them.',
      });
    }
    const over = new Set([...(this.#kept.get(name)?.over ?? []), wanted]);
    this.#kept.set(name, { count, over: [...over].toSorted((a, b) => a - b) });
    return count;
  }

  /** Whether an instance comes and goes with the instances of a node or group. */
  scalesWith(instance: InstanceAddress, name: string): boolean {
    const nodes = [instance, ...modulesOf(instance)].map(formatNode);
    return reachable(nodes, (it) => this.#parents.get(it) ?? []).has(name);
  }
}
