import { error, type Diagnostic } from '../../model/diagnostic.js';
import { appendTo, dependencyOrder, findCycles } from '../../model/graph.js';
import type { Node } from '../blueprint.js';
import { limitExceeded, limits } from '../../model/limits.js';
import type { Report } from '../report.js';
import type { Counts } from './counts.js';
import type { ScalingGroup } from './groups.js';

/** A node or a scaling group. It has its count of instances in each instance of its parent. */
export interface Level {
  readonly name: string;
  /** Absent for a group. */
  readonly node?: Node;
  readonly parent?: string;
  readonly counts: Counts;
}

export interface Scaling {
  /** Each after its parent. */
  readonly levels: readonly Level[];
  /** Why the levels cannot be expanded. Cloudify, too, finds these only when it deploys. */
  readonly obstacles: readonly Diagnostic[];
}

type Nodes = ReadonlyMap<string, Node>;
type Groups = ReadonlyMap<string, ScalingGroup>;

/**
 * Arranges nodes and groups in one tree. A group stands between its members and what contains
 * them. `order` has each node after its container.
 */
export function arrangeLevels(
  nodes: Nodes,
  order: readonly string[],
  groups: Groups,
  report: Report,
): Scaling | undefined {
  const groupOf = membership(groups, report);
  if (!groupOf) return undefined;
  checkContainers(nodes, order, groups, groupOf, report);

  const parents = withoutContainedMembers(nodes, order, groupOf);
  const members = new Map(parents);
  const obstacles = [...groups].flatMap(([name, group]) =>
    group.members
      .filter((member) => !nodes.has(member) && !groups.has(member))
      .map((member) => {
        const message = `The scaling group "${name}" holds the group "${member}", which has no scaling policy.`;
        const hint = `List its members in "${name}", or give it a policy.`;
        return error('unscaled-group', message, { ...group.locate(), hint });
      }),
  );
  for (const { name, container, locate } of nodes.values()) {
    if (container === undefined) continue;
    const outermost = enclosing(name, members).at(-1) ?? name;
    const other = parents.get(outermost) ?? container;
    parents.set(outermost, other);
    if (other === container) continue;
    const message = `The members of group "${outermost}" are contained in both "${other}" and "${container}".`;
    const hint = 'Add the containers to the group, or split it.';
    obstacles.push(error('scattered-group', message, { ...locate(), hint }));
  }

  const parentOf = (name: string): string[] => [parents.get(name) ?? []].flat();
  const names = groups.size === 0 ? order : dependencyOrder([...order, ...groups.keys()], parentOf);
  for (const cycle of findCycles(groups.keys(), parentOf)) {
    const message = `Groups and containment form a cycle: ${cycle.join(' -> ')}.`;
    obstacles.push(error('scattered-group', message, nodes.get(cycle[0] ?? '')?.locate()));
  }
  const levels = names.flatMap((name): Level[] => {
    const node = nodes.get(name);
    const counts = (node ?? groups.get(name))?.counts;
    return counts ? [{ name, node, parent: parents.get(name), counts }] : [];
  });
  return { levels, obstacles };
}

/** The scaling group that each member is in, or `undefined` if groups do not form a tree. */
function membership(groups: Groups, report: Report): Map<string, string> | undefined {
  const cycles = findCycles(groups.keys(), (name) => groups.get(name)?.members ?? []);
  for (const cycle of cycles) {
    const message = `Groups contain each other: ${cycle.join(' -> ')}.`;
    report.error('group-cycle', message, groups.get(cycle[0] ?? '')?.locate);
  }
  let isTree = cycles.length === 0;
  const groupOf = new Map<string, string>();
  for (const [name, { members, locate }] of groups) {
    for (const member of members) {
      const other = groupOf.get(member);
      groupOf.set(member, name);
      if (other === undefined) continue;
      const message = `"${member}" is in two scaling groups, "${other}" and "${name}".`;
      report.error('several-groups', message, locate);
      isTree = false;
    }
  }
  if (!isTree) return undefined;
  for (const [name, { locate }] of groups) {
    if (enclosing(name, groupOf).length <= limits.inheritance) continue;
    throw limitExceeded(limits.inheritance, 'levels of groups', locate);
  }
  return groupOf;
}

/** The groups that a member is in, innermost first. */
function enclosing(member: string, groupOf: ReadonlyMap<string, string>): string[] {
  const groups: string[] = [];
  for (let group = groupOf.get(member); group !== undefined; group = groupOf.get(group)) {
    groups.push(group);
  }
  return groups;
}

/** A group's nodes must share one outermost container, or have theirs in the group too. */
function checkContainers(
  nodes: Nodes,
  order: readonly string[],
  groups: Groups,
  groupOf: ReadonlyMap<string, string>,
  report: Report,
): void {
  if (groups.size === 0) return;
  const roots = new Map<string | undefined, string>();
  const nodesByGroup = new Map<string, string[]>();
  for (const name of order) {
    roots.set(name, roots.get(nodes.get(name)?.container) ?? name);
    const outermost = enclosing(name, groupOf).at(-1);
    if (outermost !== undefined) appendTo(nodesByGroup, outermost, name);
  }
  for (const [group, members] of nodesByGroup) {
    const inside = new Set<string | undefined>(members);
    const stray = members.find((name) => !inside.has(roots.get(name)));
    const other = members.find((name) => roots.get(name) !== roots.get(stray));
    if (stray === undefined || other === undefined) continue;
    const message = `Nodes "${stray}" and "${other}" scale together in group "${group}", and share no container.`;
    const hint = `Add "${roots.get(stray)}" to the group, or split it.`;
    report.error('scattered-group', message, groups.get(group)?.locate, hint);
  }
}

/**
 * What is contained in a member of its own group scales with that member, and not again. For each
 * of a node's containers, it or its group leaves the innermost group that the two share.
 */
function withoutContainedMembers(
  nodes: Nodes,
  order: readonly string[],
  groupOf: ReadonlyMap<string, string>,
): Map<string, string> {
  const remaining = new Map(groupOf);
  if (groupOf.size === 0) return remaining;
  /** For each node, the innermost groups of itself and of its containers. */
  const occupied = new Map<string | undefined, ReadonlySet<string>>();
  const surroundings = new Map<string, ReadonlySet<string>>();
  for (const name of order) {
    const node = nodes.get(name);
    const above = occupied.get(node?.container) ?? new Set<string>();
    const own = groupOf.get(name);
    const all = own === undefined || above.has(own) ? above : new Set([...above, own]);
    if (all.size > limits.inheritance) {
      throw limitExceeded(limits.inheritance, 'levels of groups', node?.locate);
    }
    occupied.set(name, all);
    if (own === undefined) continue;
    const chain = [name, ...enclosing(name, groupOf)];
    for (const group of above) {
      const around = surroundings.get(group) ?? new Set([group, ...enclosing(group, groupOf)]);
      surroundings.set(group, around);
      const member = chain[chain.findIndex((outer) => around.has(outer)) - 1];
      if (member !== undefined) remaining.delete(member);
    }
  }
  return remaining;
}

/** Each node's count, multiplied down the tree. It lacks the nodes under an unknown count. */
export function totalCounts(
  levels: readonly Level[],
  countOf: (level: Level) => number | undefined,
): Map<string, number> {
  const totals = new Map<string, number>();
  for (const level of levels) {
    const above = level.parent === undefined ? 1 : totals.get(level.parent);
    const count = countOf(level);
    if (above === 0 || count === 0) totals.set(level.name, 0);
    else if (above !== undefined && count !== undefined) totals.set(level.name, above * count);
  }
  return totals;
}

/** Throws unless the instances are few enough to make. */
export function limitInstances(
  levels: readonly Level[],
  totals: ReadonlyMap<string, number>,
): void {
  const sums = { nodes: 0, groups: 0 };
  for (const { name, node, counts } of levels) {
    if ((sums[node ? 'nodes' : 'groups'] += totals.get(name) ?? 0) <= limits.instances) continue;
    const locate = () => counts.locate(['default_instances']) ?? node?.locate();
    throw limitExceeded(limits.instances, 'instances', locate);
  }
}
