import { homedir } from 'node:os';
import { dirname, isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { outermostNode } from '../model/address.js';
import { error, failure, warning, type Diagnostic } from '../model/diagnostic.js';
import type { Placement, Placements } from '../model/fleet.js';
import type { Desired } from '../model/resource.js';
import type { State } from '../model/state.js';
import type { SourceFile } from '../placement/documents.js';
import type { Resolution } from '../placement/resolution.js';
import type { Command } from './command.js';
import { manifestName } from './manifest.js';
import type { PlacementOptions } from './options.js';
import type { Project } from './project.js';
import { readText } from './text-file.js';

/** The files of each kind. Undefined where neither an option nor the manifest names any. */
type PlacementFiles = Pick<Project, 'fleet' | 'placement'>;

export function placementFiles(project: Project, options: PlacementOptions): PlacementFiles {
  const [fleet, placement] = [options.fleet, options.placement].map((given) =>
    given === undefined ? undefined : [given].flat(),
  );
  return { fleet: fleet ?? project.fleet, placement: placement ?? project.placement };
}

/**
 * Where each app goes, given what the last apply stored. Undefined when no placement is named,
 * which is not the same as an empty list of them. It reports warnings and throws errors.
 */
export async function loadPlacement(
  command: Command,
  project: Project,
  options: PlacementOptions,
  previous: Placements,
): Promise<(Placement & { placements: Placements }) | undefined> {
  const files = placementFiles(project, options);
  if (!files.fleet && !files.placement) return undefined;
  const resolution = await resolveFiles(command, files, previous);
  if (resolution.apps.length === 0) {
    if (!files.placement) return undefined;
    // An emptied or mistaken file would take every app off its clusters.
    if (files.placement.length > 0) {
      throw failure('no-intents', `There is no app intent in ${files.placement.join(', ')}.`, {
        hint: `To place nothing, write "placement: []" in ${manifestName}.`,
      });
    }
  }
  return (await import('../placement/resolution.js')).placementOf(resolution);
}

export async function resolveFiles(
  command: Command,
  files: PlacementFiles,
  previous: Placements,
): Promise<Resolution> {
  const missing: Diagnostic[] = [];
  const fleet = files.fleet && (await readFiles(command, files.fleet, 'fleet', missing));
  const placement =
    files.placement && (await readFiles(command, files.placement, 'placement', missing));
  command.check(missing);

  const { resolvePlacement } = await import('../placement/resolution.js');
  const resolvePath = (path: string, file: string): string => pathFrom(command, file, path);
  const resolution = resolvePlacement({ fleet, placement, resolvePath }, previous);
  for (const { file, text } of resolution.quotable) command.showLinesOf(file, text);
  command.check(resolution.diagnostics);
  if (resolution.apps.length === 0 && !placement) {
    const hint = `Pass --placement FILE, or set "placement" in ${manifestName}.`;
    command.report([warning('no-intents', 'There is a fleet, but no intents.', { hint })]);
  }
  return resolution;
}

async function readFiles(
  { directory }: Command,
  paths: readonly string[],
  role: string,
  missing: Diagnostic[],
): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const path of paths) {
    const fromProject = relative(directory, resolve(directory, path));
    const file = fromProject.startsWith('..') ? normalize(path) : fromProject;
    const text = await readText(resolve(directory, file), file);
    if (text !== undefined) files.push({ file, text });
    else missing.push(error('missing-file', `There is no ${role} file "${path}".`));
  }
  return files;
}

/** A relative path starts at the file that gives it, and is kept relative to the project. */
function pathFrom({ directory, environment }: Command, file: string, path: string): string {
  const home = environment['HOME'];
  if (home && path.startsWith('~/')) return join(home, path.slice(2));
  return isAbsolute(path) ? path : relative(directory, resolve(directory, dirname(file), path));
}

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
