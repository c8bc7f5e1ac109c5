import { dependencyOrder, findCycles } from '../../model/graph.js';
import type { Operations } from '../../model/topology.js';
import type { Node } from '../blueprint.js';
import type { Report } from '../report.js';

type Nodes = ReadonlyMap<string, Node>;

/** The names of the nodes, each after its targets, or `undefined` if they form a cycle. */
export function orderNodes(nodes: Nodes, report: Report): string[] | undefined {
  const targetsOf = (name: string): string[] =>
    nodes.get(name)?.relationships.map(({ target }) => target) ?? [];
  const order = dependencyOrder(nodes.keys(), targetsOf);
  const earlier = new Set<string>();
  const isSorted = order.every(
    (name) => targetsOf(name).every((target) => earlier.has(target)) && earlier.add(name),
  );
  if (isSorted) return order;

  for (const cycle of findCycles(nodes.keys(), targetsOf)) {
    const [first = '', second] = cycle;
    const shown = cycle.length > 20 ? [...cycle.slice(0, 10), '...', ...cycle.slice(-9)] : cycle;
    const link = nodes.get(first)?.relationships.find(({ target }) => target === second);
    const message = `Relationships form a cycle: ${shown.join(' -> ')}.`;
    report.error('cycle', message, link?.locate, 'Remove one of these relationships.');
  }
  return undefined;
}

/** An operation that runs on a host's agent needs a host. */
export function checkHosts(nodes: Nodes, order: readonly string[], report: Report): void {
  const hosted = new Set<string | undefined>();
  const check = (name: string, operations: Operations): void => {
    if (hosted.has(name)) return;
    for (const [operation, { executor, locate }] of operations) {
      if (executor !== 'host_agent') continue;
      const message = `The operation ${operation} runs on a host, and node "${name}" is not contained in one.`;
      const hint = 'Contain it in a Compute node, or set "executor: central_deployment_agent".';
      report.error('no-host', message, locate, hint);
    }
  };
  for (const node of order.flatMap((name) => nodes.get(name) ?? [])) {
    const isOfBrokenType = node.isOpen && !node.providerType;
    if (node.isHost || isOfBrokenType || hosted.has(node.container)) hosted.add(node.name);
    check(node.name, node.operations);
    for (const { target, sourceOperations, targetOperations } of node.relationships) {
      check(node.name, sourceOperations);
      check(target, targetOperations);
    }
  }
}
