import type { Expression } from '../../model/expression.js';
import { appendTo } from '../../model/graph.js';
import type { Operations } from '../../model/topology.js';
import type { Node } from '../blueprint.js';
import { intrinsicsOf, type Intrinsic } from '../functions/intrinsic.js';
import { attributeFunctions, nodeNameIn } from '../functions/references.js';
import type { Report } from '../report.js';

interface Use {
  readonly reader: string;
  readonly call: Intrinsic;
}

/**
 * Warns of a node that reads the attributes of one which no chain of relationships puts first.
 * Between providers' resources a reference is the usual way to order, so they are left out.
 */
export function warnOfUnorderedReferences(
  nodes: ReadonlyMap<string, Node>,
  order: readonly string[],
  report: Report,
): void {
  const uses = usesByTarget(nodes);
  if (uses.size === 0) return;
  const positions = new Map(order.map((name, position) => [name, position]));
  const positionOf = (name: string): number => positions.get(name) ?? 0;
  const edges = order.map(
    (name) => nodes.get(name)?.relationships.map(({ target }) => positionOf(target)) ?? [],
  );

  // Each pass over the graph finds who reaches 32 targets, one bit for each.
  const targets = [...uses.keys()];
  for (let start = 0; start < targets.length; start += 32) {
    const batch = targets.slice(start, start + 32);
    const reached = new Int32Array(order.length);
    for (const [bit, target] of batch.entries()) reached[positionOf(target)] = 1 << bit;
    edges.forEach((before, position) => {
      let bits = reached[position] ?? 0;
      for (const earlier of before) bits |= reached[earlier] ?? 0;
      reached[position] = bits;
    });
    for (const [bit, target] of batch.entries()) {
      for (const { reader, call } of uses.get(target) ?? []) {
        if (((reached[positionOf(reader)] ?? 0) & (1 << bit)) !== 0) continue;
        const message = `Node "${reader}" reads an attribute of "${target}", and no relationship puts "${target}" first.`;
        const hint = `Give "${reader}" a cloudify.relationships.depends_on relationship to "${target}".`;
        report.warning('unordered-reference', message, call.locate, hint);
      }
    }
  }
}

/** The first use by each node of each node that is not its own target. */
function usesByTarget(nodes: ReadonlyMap<string, Node>): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const node of nodes.values()) {
    if (node.providerType) continue;
    const settled = new Set([node.name, ...node.relationships.map(({ target }) => target)]);
    for (const call of intrinsicsOf(readWhileInstalling(node))) {
      if (!attributeFunctions.has(call.name)) continue;
      const [written, attribute] = call.args;
      const target = typeof written === 'string' ? nodes.get(nodeNameIn(call, written)) : undefined;
      if (!target || target.providerType || settled.has(target.name)) continue;
      if (attribute === 'node_instance_id' || attribute === 'node_instance_index') continue;
      settled.add(target.name);
      appendTo(uses, target.name, { reader: node.name, call });
    }
  }
  return uses;
}

const installOperation =
  /^cloudify\.interfaces\.(?:relationship_)?lifecycle\.(?:(?:pre|post)?(?:create|configure|start)|establish)$/;

function readWhileInstalling({ properties, operations, relationships }: Node): Expression[] {
  const inputsOf = (found: Operations): Expression[] =>
    [...found].filter(([name]) => installOperation.test(name)).map(([, { inputs }]) => inputs);
  return [
    properties,
    ...inputsOf(operations),
    ...relationships.flatMap(({ sourceOperations, targetOperations }) => [
      ...inputsOf(sourceOperations),
      ...inputsOf(targetOperations),
    ]),
  ];
}
