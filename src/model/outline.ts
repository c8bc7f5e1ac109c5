import { componentIndex } from './graph.js';

/** The nodes of a topology, whatever their instances and resources. Plain data. */
export type Outline = readonly OutlineNode[];

export type OutlineNode = {
  /** Unique: `web`, `module.shop.web`. */
  readonly name: string;
  /** As its own blueprint or module has it. */
  readonly label: string;
  readonly type: string;
  /** The name of the node, Component or module that contains it. */
  readonly parent?: string;
  /** The names of the nodes that it comes after. */
  readonly needs: readonly string[];
  /** The app that it is placed with. */
  readonly app?: string;
};

/**
 * One node of each name, the first, with the needs of all. A need that is the node itself, or leads
 * nowhere, is dropped, as is a parent that is missing or would contain itself.
 */
export function mergeOutline(nodes: Iterable<OutlineNode>): Outline {
  const merged = new Map<string, { node: OutlineNode; needs: Set<string> }>();
  for (const node of nodes) {
    const entry = merged.get(node.name) ?? { node, needs: new Set() };
    merged.set(node.name, entry);
    for (const need of node.needs) entry.needs.add(need);
  }
  const knots = componentIndex(merged.keys(), (name) => {
    const parent = merged.get(name)?.node.parent;
    return parent === undefined ? [] : [parent];
  });
  return [...merged.values()].map(({ node: { parent, ...node }, needs }) => ({
    ...node,
    ...(parent !== undefined &&
      merged.has(parent) &&
      knots.get(parent) !== knots.get(node.name) && { parent }),
    needs: [...needs].filter((it) => it !== node.name && it !== parent && merged.has(it)),
  }));
}
