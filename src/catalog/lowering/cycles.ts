import { error, type Diagnostic, type Location } from '../../model/diagnostic.js';
import { componentIndex, findCycles, reachable, type Edges } from '../../model/graph.js';

/** What a resource must come after, and what it would like to. All are canonical addresses. */
export interface Wishes {
  readonly hard: ReadonlySet<string>;
  readonly soft: ReadonlySet<string>;
}

const longestShownCycle = 12;

/** One error for each cycle of hard edges. `locate` finds the reference that makes an edge. */
export function reportCycles(
  graph: ReadonlyMap<string, Wishes>,
  locate: (from: string, to: string) => Location | undefined,
): Diagnostic[] {
  return findCycles(graph.keys(), (address) => graph.get(address)?.hard ?? []).map((cycle) => {
    const places = cycle.slice(1).map((to, index) => () => locate(cycle[index] ?? to, to));
    const location = places.reduce<Location | undefined>(
      (found, next) => found ?? next(),
      undefined,
    );
    const shown =
      cycle.length > longestShownCycle
        ? [...cycle.slice(0, longestShownCycle - 2), '...', ...cycle.slice(-2)]
        : cycle;
    return error('reference-cycle', `Each of these needs the next first: ${shown.join(' -> ')}.`, {
      ...location,
      hint: "A get_attribute in a provider's properties orders two nodes. Take one of them out.",
    });
  });
}

/** The soft edges that lie on a cycle, by the resource that loses them. */
export function dropSoftEdges(graph: ReadonlyMap<string, Wishes>): Map<string, Set<string>> {
  const all: Edges<string> = (address) => {
    const wishes = graph.get(address);
    return wishes ? [...wishes.hard, ...wishes.soft] : [];
  };
  const knots = componentIndex(graph.keys(), all);
  const dropped = new Map<string, Set<string>>();
  for (const [address, { hard, soft }] of graph) {
    const isInKnot = (other: string): boolean => knots.get(other) === knots.get(address);
    const doubtful = [...soft].filter((other) => isInKnot(other) && !hard.has(other));
    if (doubtful.length === 0) continue;
    // An edge that hard ones imply adds no cycle, and so is kept.
    const within: Edges<string> = (from) => [...(graph.get(from)?.hard ?? [])].filter(isInKnot);
    const mayBeImplied = doubtful.some((other) => other !== address);
    const implied = reachable(mayBeImplied ? within(address) : [], within);
    dropped.set(address, new Set(doubtful.filter((other) => !implied.has(other))));
  }
  return dropped;
}
