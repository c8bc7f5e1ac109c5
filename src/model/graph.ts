/** The vertices that a vertex must come after. Nothing here recurses, so a chain may be any length. */
export type Edges<T> = (vertex: T) => Iterable<T>;

/**
 * The strongly connected components (Tarjan), each after those that it has edges to. Where the
 * graph leaves a choice, the order of `vertices` decides.
 */
function components<T>(vertices: Iterable<T>, edges: Edges<T>): T[][] {
  interface Visit {
    readonly vertex: T;
    readonly index: number;
    readonly depth: number;
    readonly remaining: Iterator<T>;
    lowest: number;
    isOpen: boolean;
  }
  const visits = new Map<T, Visit>();
  const open: Visit[] = [];
  const trail: Visit[] = [];
  const found: T[][] = [];
  const enter = (vertex: T): void => {
    const index = visits.size;
    const remaining = edges(vertex)[Symbol.iterator]();
    const visit = { vertex, index, depth: open.length, remaining, lowest: index, isOpen: true };
    visits.set(vertex, visit);
    open.push(visit);
    trail.push(visit);
  };

  for (const root of vertices) {
    if (!visits.has(root)) enter(root);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const next = visit.remaining.next();
      if (!next.done) {
        const seen = visits.get(next.value);
        if (!seen) enter(next.value);
        else if (seen.isOpen) visit.lowest = Math.min(visit.lowest, seen.index);
        continue;
      }
      trail.pop();
      const parent = trail.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
      if (visit.lowest === visit.index) {
        const members = open.splice(visit.depth);
        for (const closed of members) closed.isOpen = false;
        found.push(members.map(({ vertex }) => vertex));
      }
    }
  }
  return found;
}

/** Maps each vertex to its component. An edge lies on a cycle when both its ends share one. */
export function componentIndex<T>(vertices: Iterable<T>, edges: Edges<T>): Map<T, number> {
  const index = new Map<T, number>();
  for (const [number, members] of components(vertices, edges).entries()) {
    for (const vertex of members) index.set(vertex, number);
  }
  return index;
}

/** The vertices, each after those that it has edges to. */
export function dependencyOrder<T>(vertices: Iterable<T>, edges: Edges<T>): T[] {
  return components(vertices, edges).flat();
}

/** One shortest cycle through each knot of the graph, as a path that ends where it starts. */
export function findCycles<T>(vertices: Iterable<T>, edges: Edges<T>): T[][] {
  return components(vertices, edges).flatMap((members) => {
    const [start] = members;
    if (start === undefined) return [];
    const inside = new Set(members);
    const cameFrom = new Map<T, T | undefined>([[start, undefined]]);
    for (const vertex of cameFrom.keys()) {
      for (const next of edges(vertex)) {
        if (next === start) return [[...trailTo(vertex, cameFrom), start]];
        if (inside.has(next) && !cameFrom.has(next)) cameFrom.set(next, vertex);
      }
    }
    return [];
  });
}

function trailTo<T>(end: T, cameFrom: ReadonlyMap<T, T | undefined>): T[] {
  const trail: T[] = [];
  for (let vertex: T | undefined = end; vertex !== undefined; vertex = cameFrom.get(vertex)) {
    trail.push(vertex);
  }
  return trail.toReversed();
}

/** The starting vertices and all that their edges lead to. */
export function reachable<T>(starts: Iterable<T>, edges: Edges<T>): Set<T> {
  const found = new Set(starts);
  for (const vertex of found) {
    for (const next of edges(vertex)) found.add(next);
  }
  return found;
}

/** The same graph with every edge turned round. */
export function reversed<T>(vertices: Iterable<T>, edges: Edges<T>): Edges<T> {
  const sources = new Map<T, T[]>();
  for (const vertex of vertices) {
    for (const next of edges(vertex)) appendTo(sources, next, vertex);
  }
  return (vertex) => sources.get(vertex) ?? [];
}

export function appendTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
