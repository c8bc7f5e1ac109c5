import { homedir } from 'node:os';
import { join } from 'node:path';
import { outermostNode } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import type { Placement } from '../model/fleet.js';
import type { Desired } from '../model/resource.js';
import type { State } from '../model/state.js';
import type { Command } from './command.js';
import { manifestName } from './manifest.js';

/** Tells each cluster where kubectl's own files are, for a node that reads its kubeconfig. */
export function withUsualKubeconfig({ environment }: Command, placement: Placement): Placement {
  const { KUBECONFIG, HOME } = environment;
  const usualKubeconfig = KUBECONFIG || join(HOME || homedir(), '.kube/config');
  const apps = placement.apps.map((app) => ({
    ...app,
    clusters: app.clusters.map((cluster) => ({ ...cluster, usualKubeconfig })),
  }));
  return { ...placement, apps };
}

/** A forgotten flag must not take every app off its clusters and put it on the current one. */
export function requireUnplaced({ resources }: State, desired: Desired): void {
  const declared = new Set(
    [...desired.resources.values()].map((it) => outermostNode(it.address.instance)),
  );
  const placed = resources
    .map(({ address }) => address.instance)
    .find((it) => it.cluster !== undefined && declared.has(outermostNode(it)));
  if (!placed) return;
  const message = `"${outermostNode(placed)}" is placed on ${placed.cluster}, and this run names no intents.`;
  throw failure('missing-placement', message, {
    hint: `Pass --fleet and --placement. To place nothing any more, write "placement: []" in ${manifestName}.`,
  });
}
