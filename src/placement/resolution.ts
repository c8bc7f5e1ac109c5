import { hasErrors, type Diagnostic } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import type { App, Placement, Placements } from '../model/fleet.js';
import { mapOf, member } from '../model/value.js';
import { choose, type Choices, type Earlier } from './choices.js';
import { inOrder, type Fleet } from './fleet.js';
import type { Intent } from './intent.js';
import { matchIntent, type Matches } from './matches.js';
import { readSources, type Declarations, type Sources } from './sources.js';

export interface ResolvedApp extends Matches, Choices {
  readonly app: App;
  readonly intent: Intent;
  readonly earlier: Earlier;
}

export interface Resolution extends Pick<Declarations, 'fleet' | 'quotable'> {
  /** In the order of their names. They mean nothing when there is an error. */
  readonly apps: readonly ResolvedApp[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Decides which clusters each app gets. `previous` is what the last apply stored. */
export function resolvePlacement(sources: Sources, previous: Placements): Resolution {
  const diagnostics: Diagnostic[] = [];
  const { fleet, intents, quotable } = readSources(sources, diagnostics);
  const canResolve = !hasErrors(diagnostics) && (sources.fleet ?? fleet.clusters).length > 0;
  const apps = (canResolve ? intents : [])
    .map((intent) =>
      resolveApp(intent, fleet, new Map(Object.entries(member(previous, intent.app) ?? {}))),
    )
    .toSorted((a, b) => compareText(a.app.name, b.app.name));
  if (!canResolve && !hasErrors(diagnostics)) {
    const hint = 'Pass --fleet FILE, or set "fleet" in topoplan.yaml.';
    intents[0]?.field.refuse('missing-fleet', 'There are intents, but no fleet.', hint);
  }
  return { apps, fleet, quotable, diagnostics };
}

function resolveApp(intent: Intent, fleet: Fleet, earlier: Earlier): ResolvedApp {
  const matches = matchIntent(intent, fleet);
  const choices = choose(matches, earlier);
  const standIns = choices.standIns.filter((cluster) => cluster !== undefined);
  const app = {
    name: intent.app,
    clusters: inOrder(fleet, [matches.required.keys(), choices.chosen.keys()]),
    standIns: inOrder(fleet, [choices.chosen.keys(), standIns]).map(({ id }) => id),
  };
  return { ...matches, ...choices, app, intent, earlier };
}

/** What planning works from, with the choices for apply to store. */
export function placementOf({ apps, fleet }: Resolution): Placement & { placements: Placements } {
  const intents = new Map(apps.map(({ intent }) => [intent.app, intent]));
  const placements = apps.map(({ app, chosen }): [string, Placements[string]] => [
    app.name,
    mapOf(app.clusters.map((it) => [it.id, chosen.has(it) ? 'chosen' : 'required'] as const)),
  ]);
  return {
    apps: apps.map(({ app }) => app),
    placements: mapOf(placements),
    locateApp: (app) => intents.get(app)?.field.locate(),
    locateCluster: (id) => {
      const field = fleet.entries.get(id)?.field;
      return field && ((path) => field.locate(path));
    },
  };
}
