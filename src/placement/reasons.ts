import type { Cluster, Placements } from '../model/fleet.js';
import { appendTo } from '../model/graph.js';
import type { PassedOver, PlacementReasons } from '../model/placement-reasons.js';
import { mapOf } from '../model/value.js';
import type { Ground } from './choices.js';
import type { Fleet } from './fleet.js';
import type { Resolution, ResolvedApp } from './resolution.js';

const mostUnmatchedNamed = 20;

const grounds: Record<Ground, string> = {
  kept: 'anyOf chose it earlier, and it still matches',
  running: 'anyOf chooses it, as the app runs there already',
  first: 'anyOf chooses it, as the first match that is not cordoned',
};

export function explainPlacement(
  { apps, fleet }: Resolution,
  previous: Placements,
): PlacementReasons {
  const dropped = Object.entries(previous).map(([name, earlier]): [string, PassedOver[]] => [
    name,
    [listed('the app has no intent any more, and leaves', Object.keys(earlier))],
  ]);
  const current = apps.map((it): [string, PassedOver[]] => [it.app.name, passedOver(it, fleet)]);
  return {
    apps: mapOf(apps.map((resolved) => [resolved.app.name, placed(resolved)])),
    passedOver: mapOf([...dropped, ...current]),
  };
}

function placed(resolved: ResolvedApp): PlacementReasons['apps'][string] {
  const { app, intent, required, chosen } = resolved;
  const reasons = new Map(
    intent.required.map((term) => [
      term,
      term.kind === 'name' ? 'allOf names it' : `allOf asks for its label ${term.text}`,
    ]),
  );
  const standIns = new Set(resolved.standIns);
  const reasonFor = (cluster: Cluster): string => {
    const term = required.get(cluster);
    if (!term) return grounds[chosen.get(cluster) ?? 'first'];
    if (!cluster.cordoned && !standIns.has(cluster)) return reasons.get(term) ?? '';
    const cordon = cluster.cordoned ? ', cordoned or not' : '';
    const role = standIns.has(cluster) ? ', and it satisfies an anyOf too' : '';
    return `${reasons.get(term)}${cordon}${role}`;
  };
  return app.clusters.map((cluster) => ({ cluster: cluster.id, reason: reasonFor(cluster) }));
}

function passedOver(resolved: ResolvedApp, fleet: Fleet): PassedOver[] {
  const { required, chosen, groups, standIns, earlier } = resolved;
  const byReason = new Map<string, string[]>();
  const leaves = (reason: string): string => `${reason}, so the app leaves`;
  const candidates = new Set<Cluster>();
  for (const [index, group] of groups.entries()) {
    const satisfied = `its anyOf is satisfied by ${standIns[index]?.id}`;
    for (const cluster of group) {
      if (required.has(cluster) || chosen.has(cluster) || candidates.has(cluster)) continue;
      candidates.add(cluster);
      const reason = cluster.cordoned ? 'cordoned' : satisfied;
      appendTo(byReason, earlier.has(cluster.id) ? leaves(reason) : reason, cluster.id);
    }
  }
  const isMatched = (cluster: Cluster): boolean =>
    required.has(cluster) || chosen.has(cluster) || candidates.has(cluster);
  let count = fleet.clusters.length - required.size - chosen.size - candidates.size;
  for (const id of earlier.keys()) {
    const cluster = fleet.entries.get(id)?.cluster;
    if (cluster && isMatched(cluster)) continue;
    if (cluster) count--;
    appendTo(byReason, leaves(cluster ? 'no longer matches' : 'no longer in the fleet'), id);
  }
  const clusters: string[] = [];
  for (const cluster of fleet.clusters) {
    if (clusters.length === Math.min(count, mostUnmatchedNamed)) break;
    if (!isMatched(cluster) && !earlier.has(cluster.id)) clusters.push(cluster.id);
  }
  return [
    ...[...byReason].map(([reason, ids]) => listed(reason, ids)),
    ...(count > 0 ? [{ reason: 'no term matches', count, clusters }] : []),
  ];
}

function listed(reason: string, clusters: readonly string[]): PassedOver {
  return { reason, count: clusters.length, clusters };
}
