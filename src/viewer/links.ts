import { componentIndex, reachable } from '../model/graph.js';
import type { Box } from './boxes.js';

/** An arrow between two boxes that are shown. Each end is a trail from the outermost box. */
export interface Link {
  readonly from: readonly Box[];
  readonly to: readonly Box[];
}

/** The needs of all nodes, between the boxes that stand for them now. One that others imply is left out. */
export function linksOf(
  trails: ReadonlyMap<Box, readonly Box[]>,
  open: ReadonlySet<string>,
): Link[] {
  const shown = new Map<string, Box>();
  for (const [box, trail] of trails) {
    if (box.node) shown.set(box.node.name, trail.find(({ id }) => !open.has(id)) ?? box);
  }
  const needs = new Map<Box, Set<Box>>();
  for (const { node } of trails.keys()) {
    const from = node && shown.get(node.name);
    if (!from) continue;
    for (const to of node.needs.flatMap((name) => shown.get(name) ?? [])) {
      const isNested = trails.get(from)?.includes(to) || trails.get(to)?.includes(from);
      if (!isNested) needs.set(from, (needs.get(from) ?? new Set<Box>()).add(to));
    }
  }
  const next = (box: Box): Box[] => [...(needs.get(box) ?? [])];
  // Folding can tie boxes into a knot, inside which no arrow implies another.
  const knots = componentIndex(needs.keys(), next);
  const onward = (box: Box): Box[] => next(box).filter((it) => knots.get(it) !== knots.get(box));
  return [...needs].flatMap(([from, targets]) => {
    const implied = reachable(onward(from).flatMap(onward), onward);
    for (const to of targets)
      for (const outer of trails.get(to)?.slice(0, -1) ?? []) implied.add(outer);
    return [...targets]
      .filter((to) => !implied.has(to))
      .map((to) => ({ from: trails.get(from) ?? [], to: trails.get(to) ?? [] }));
  });
}
