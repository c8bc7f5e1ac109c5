import type { App, Placement } from '../../model/fleet.js';
import { reachable } from '../../model/graph.js';
import { suggest } from '../../model/suggestion.js';
import type { Blueprint } from '../blueprint.js';
import type { Report } from '../report.js';

/** The app of each placed node and scaling group. What a placed one contains goes with it. */
export function assignApps(
  { nodes, groups, scaling }: Blueprint,
  { apps, locateApp }: Placement,
  report: Report,
): Map<string, App> {
  const assigned = new Map<string, App>();
  for (const app of apps) {
    const locate = () => locateApp?.(app.name);
    if (!nodes.has(app.name) && !groups.has(app.name)) {
      const message = `The blueprint has no node or group "${app.name}" to place.`;
      const hint = () => suggest(app.name, [...nodes.keys(), ...groups.keys()]);
      report.error('unknown-app', message, locate, hint);
      continue;
    }
    for (const name of reachable([app.name], (group) => groups.get(group) ?? [])) {
      const other = assigned.get(name);
      assigned.set(name, app);
      if (!other || !nodes.has(name)) continue;
      const message = `"${name}" is placed twice, by the intents of "${other.name}" and "${app.name}".`;
      report.error('placed-twice', message, locate);
    }
  }

  for (const { name, parent } of scaling.levels) {
    const [own, outer] = [assigned.get(name), parent === undefined ? parent : assigned.get(parent)];
    if (!outer || own === outer) continue;
    if (!own) {
      assigned.set(name, outer);
      continue;
    }
    const available = new Set(outer.clusters.map(({ id }) => id));
    const stray = own.clusters.find(({ id }) => !available.has(id));
    if (!stray) continue;
    const message = `"${name}" is placed on ${stray.id}, and "${parent}", which contains it, is not.`;
    report.error('placed-outside', message, () => locateApp?.(own.name));
  }
  return assigned;
}
