import { compareText } from '../model/equality.js';
import type { Cluster, Placements } from '../model/fleet.js';
import { appendTo } from '../model/graph.js';
import type { Matches } from './matches.js';

/** Where an app was placed last time, by cluster id. */
export type Earlier = ReadonlyMap<string, Placements[string][string]>;

/** Why a cluster that is not required satisfies a group. */
export type Ground = 'kept' | 'running' | 'first';

export interface Choices {
  readonly chosen: ReadonlyMap<Cluster, Ground>;
  /** The cluster that satisfies each group. Undefined where none can. */
  readonly standIns: readonly (Cluster | undefined)[];
}

/**
 * Satisfies each group with an earlier choice, else a required cluster, else one where the app
 * runs already, else its first. No group's new choice depends on another's.
 */
export function choose({ required, groups }: Matches, earlier: Earlier): Choices {
  const isOpen = (cluster: Cluster): boolean => !cluster.cordoned && !required.has(cluster);
  const kept = keptChoices(
    groups.map((all) => all.filter((it) => earlier.get(it.id) === 'chosen' && isOpen(it))),
  );
  const chosen = new Map<Cluster, Ground>([...kept].map((cluster) => [cluster, 'kept']));
  for (const candidates of groups) {
    if (candidates.some((cluster) => kept.has(cluster) || required.has(cluster))) continue;
    const running = candidates.find((it) => earlier.has(it.id) && isOpen(it));
    const choice = running ?? candidates.find(isOpen);
    if (choice) chosen.set(choice, running ? 'running' : 'first');
  }
  const standIns = groups.map(
    (candidates) =>
      candidates.find((cluster) => chosen.has(cluster)) ??
      candidates.find((cluster) => required.has(cluster) && !cluster.cordoned) ??
      candidates.find((cluster) => required.has(cluster)),
  );
  return { chosen, standIns };
}

/**
 * State does not say which group made a choice, and groups may overlap. So as many earlier choices
 * stay as can each be given a group of their own, which is a maximum bipartite matching.
 */
function keptChoices(groups: readonly (readonly Cluster[])[]): Set<Cluster> {
  const groupsOf = new Map<Cluster, number[]>();
  for (const [group, clusters] of groups.entries()) {
    for (const cluster of clusters) appendTo(groupsOf, cluster, group);
  }
  const holders = new Map<number, Cluster>();
  const seat = (cluster: Cluster, tried: Set<number>): boolean => {
    const makesRoom = (group: number): boolean => {
      const holder = holders.get(group);
      if (!holder || tried.has(group)) return false;
      return seat(holder, tried.add(group));
    };
    const own = groupsOf.get(cluster) ?? [];
    const group = own.find((it) => !holders.has(it)) ?? own.find(makesRoom);
    if (group !== undefined) holders.set(group, cluster);
    return group !== undefined;
  };
  const earlier = [...groupsOf.keys()].toSorted((a, b) => compareText(a.id, b.id));
  for (const cluster of earlier) seat(cluster, new Set());
  return new Set(holders.values());
}
