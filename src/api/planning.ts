import type { Connections } from '../engine/connections.js';
import { makePlan } from '../engine/plan.js';
import type { Reviewer } from '../engine/review.js';
import type { Filters } from '../engine/selection.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { emptyConfiguration } from '../model/configuration.js';
import type { Analysis } from '../model/finding.js';
import { isEffective, summarize, type Goal } from '../model/plan.js';
import { nothingDesired, type Desired } from '../model/resource.js';
import { mapOf } from '../model/value.js';
import type { Replayed } from '../state/replay.js';
import type { Command } from './command.js';
import { digestFiles } from './fetched-files.js';
import { sourcesOf } from './kept-sources.js';
import type { ChangeOptions } from './options.js';
import { partialDecisions } from './partial-decisions.js';
import { policyOf, startPolicing } from './policy.js';
import { compileProject, type Found } from './project-blueprint.js';
import type { Project } from './project.js';
import { version } from './version.js';

/** A plan, with the resources that applying it works from. */
export interface Prepared {
  readonly saved: SavedPlan;
  readonly desired: Desired;
  /** Present when there are analyzers. */
  readonly reviewer: Reviewer | undefined;
  /** Whether this command made the plan. */
  readonly isFresh?: boolean;
}

export interface Planning {
  readonly command: Command;
  readonly connections: Connections;
  readonly project: Project;
  readonly loaded: Replayed;
}

/** Plans from what `find` compiles, by default the project's files. */
export async function prepare(
  planning: Planning,
  goal: Goal,
  options: ChangeOptions & Pick<Filters, 'focus' | 'watched'> & { readonly out?: string },
  find = (): Promise<Found | undefined> => compileProject(planning, goal, options),
): Promise<Prepared> {
  const { command, connections, project, loaded } = planning;
  const { state } = loaded;
  const policy = goal === 'inspect' ? { analyzers: [], waivers: [] } : policyOf(project, options);
  const police = await startPolicing(
    command,
    project,
    policy,
    options.blueprint ?? project.blueprint,
  );
  const found = await find();
  const desired = found?.compiled.desired ?? nothingDesired;
  const reviewer = police?.(found?.compiled);
  const {
    target = [],
    exclude = [],
    replace = [],
    refresh = true,
    cluster,
    excludeCluster,
    focus,
    watched,
  } = options;
  const filters = { target, exclude, replace, cluster, excludeCluster, focus, watched };
  const isFiltered =
    !!focus || [target, exclude, cluster, excludeCluster].some((names) => names?.length);
  const made = await makePlan(command, connections, {
    ...filters,
    goal,
    desired,
    state,
    refresh,
    found: options.checkDrift
      ? await (
          await import('./drift-checks.js')
        ).checkDrift(planning, found?.compiled, { ...filters, refresh })
      : undefined,
    rollout: project.rollout,
    onChange: reviewer && ((change) => reviewer.anticipate(change)),
  });
  const changed = made.changes.filter(isEffective).map(({ address }) => address);
  const untried = found?.compiled.untried(changed) ?? [];
  const plan = untried.length > 0 ? { ...made, untried } : made;
  command.emit({ kind: 'planned', summary: summarize(plan.changes) });

  const decisions = {
    ...state.decisions,
    ...found?.compiled.decisions,
    ...(goal === 'converge' && found && { standing: found.compiled.standing }),
    ...(goal === 'converge' && { placements: found?.placements ?? {} }),
    ...(goal === 'destroy' && !isFiltered && plan.deferred.length === 0 && { counts: {} }),
  };
  const saved = {
    plan,
    // Only plan JSON and a saved plan need this.
    get configuration() {
      return found?.compiled.configuration() ?? emptyConfiguration;
    },
    decisions: focus ? partialDecisions(state.decisions, decisions, plan, focus) : decisions,
    time: new Date().toISOString(),
    version,
    basis: await basisOf(planning, found, options.out !== undefined),
    // Where only a part of the blueprint is looked at, history must not take it for applied.
    sources: found && !focus ? sourcesOf(command, found.compilation, found.compiled) : null,
    policy,
    analysis: null as Analysis | null,
  };
  const isWhole = goal === 'converge' && !isFiltered && plan.deferred.length === 0;
  saved.analysis = (await reviewer?.analyze(saved, isWhole)) ?? null;
  return { saved, desired, reviewer, isFresh: true };
}

/** What the plan rests on. Only for one that is saved can a fetched file change before it is applied. */
async function basisOf(
  { command, project, loaded: { state, entries } }: Planning,
  found: Found | undefined,
  isSaved: boolean,
): Promise<SavedPlan['basis']> {
  return {
    deployment: project.deployment,
    store: project.store,
    lineage: state.lineage,
    revision: state.revision,
    entries,
    secrets: mapOf(command.secretsRead),
    fetched:
      found && isSaved
        ? await digestFiles(found.compilation.source.folder, found.compiled.fetched())
        : {},
    ...(found?.compiled.answers.length && { answers: found.compiled.answers }),
  };
}
