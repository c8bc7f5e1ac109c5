import { dirname, resolve } from 'node:path';
import type { Connections } from '../engine/connections.js';
import { makePlan } from '../engine/plan.js';
import type { Filters } from '../engine/selection.js';
import type { Reviewer } from '../engine/review.js';
import type { SavedPlan, Sources } from '../formats/saved-plan.js';
import { emptyConfiguration } from '../model/configuration.js';
import { TopoplanError, warning } from '../model/diagnostic.js';
import type { Analysis } from '../model/finding.js';
import type { Placements } from '../model/fleet.js';
import { isEffective, summarize, type Goal } from '../model/plan.js';
import { nothingDesired, type Desired } from '../model/resource.js';
import { conceal } from '../model/secret.js';
import { mapMembers, mapOf, type Value } from '../model/value.js';
import type { Replayed } from '../state/replay.js';
import type { Command } from './command.js';
import { compile, type Compilation, type Compiled } from './compile.js';
import { askStore, leniently } from './composition/answers.js';
import { loadDrivers } from './drivers.js';
import { digestFiles } from './fetched-files.js';
import { readInputs } from './inputs.js';
import type { ChangeOptions } from './options.js';
import { partialDecisions } from './partial-decisions.js';
import { loadPlacement } from './placement.js';
import { requireUnplaced, withUsualKubeconfig } from './placed.js';
import { policyOf, startPolicing } from './policy.js';
import type { Project } from './project.js';
import { findSource, missingBlueprint } from './source.js';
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

/** A blueprint that has been compiled, with the choices that placed it. */
export interface Found {
  readonly compilation: Compilation;
  readonly compiled: Compiled;
  readonly placements: Placements;
}

/** Plans from what `find` compiles, by default the project's files. */
export async function prepare(
  planning: Planning,
  goal: Goal,
  options: ChangeOptions & Pick<Filters, 'focus' | 'watched'> & { readonly out?: string },
  find = (): Promise<Found | undefined> => compileProject(planning, goal, options),
): Promise<Prepared> {
  const { command, connections, project, loaded } = planning;
  const { state, entries } = loaded;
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

  const { lineage, revision } = state;
  const secrets = mapOf(command.secretsRead);
  const isSaved = found !== undefined && options.out !== undefined;
  const fetched = isSaved
    ? await digestFiles(found.compilation.source.folder, found.compiled.fetched())
    : {};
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
    decisions: focus ? partialDecisions(state.decisions, decisions, plan) : decisions,
    time: new Date().toISOString(),
    version,
    basis: {
      deployment: project.deployment,
      store: project.store,
      lineage,
      revision,
      entries,
      secrets,
      fetched,
      ...(found?.compiled.answers.length && { answers: found.compiled.answers }),
    },
    // Where only a part of the blueprint is looked at, history must not take it for applied.
    sources: found && !focus ? sourcesOf(command, found.compilation, found.compiled) : null,
    policy,
    analysis: null as Analysis | null,
  };
  const isWhole = goal === 'converge' && !isFiltered && plan.deferred.length === 0;
  saved.analysis = (await reviewer?.analyze(saved, isWhole)) ?? null;
  return { saved, desired, reviewer, isFresh: true };
}

/**
 * State alone is enough to destroy or inspect. The blueprint is used where it can be, as it may
 * hold newer credentials, protection or teardown scripts.
 */
export async function compileProject(
  {
    command,
    project,
    loaded: { state },
  }: Pick<Planning, 'command' | 'project'> & { readonly loaded: Pick<Replayed, 'state'> },
  goal: Goal,
  options: ChangeOptions,
): Promise<Found | undefined> {
  const isStrict = goal === 'converge';
  const given = options.blueprint ?? project.blueprint;
  const source = await findSource(command, given, project.blueprints, 'write');
  if (!source && (isStrict || options.blueprint !== undefined)) throw missingBlueprint(given);
  if (source) {
    const inputs = await readInputs(command, [...project.inputs, ...(options.inputs ?? [])]);
    const { name, deployment, sensitiveInputs } = project;
    const settings = {
      source,
      name,
      deployment,
      inputs,
      sensitiveInputs,
      state,
      labels: project.labels,
      ask: isStrict ? askStore(command, project) : leniently(askStore(command, project)),
      isStrict,
      writeLock: true,
    };
    try {
      const placement = await loadPlacement(command, project, options, state.decisions.placements);
      const compilation = {
        ...settings,
        placement: placement && withUsualKubeconfig(command, placement),
      };
      const compiled = await compile(command, compilation);
      if (isStrict && !placement) requireUnplaced(state, compiled.desired);
      return { compilation, compiled, placements: placement?.placements ?? {} };
    } catch (thrown) {
      const wasAskedFor = isStrict || options.blueprint !== undefined || options.inputs?.length;
      if (wasAskedFor || !(thrown instanceof TopoplanError)) throw thrown;
      const [first] = thrown.diagnostics.filter(({ severity }) => severity === 'error');
      const message = `Only state is used, as the project has errors. ${first?.message}`;
      command.report([
        warning('blueprint-unused', message, {
          file: first?.file,
          line: first?.line,
          column: first?.column,
        }),
      ]);
    }
  }
  await loadStateDrivers(command, project, state);
  return undefined;
}

export async function loadStateDrivers(
  command: Command,
  project: Project,
  state: Replayed['state'],
): Promise<void> {
  const blueprintDirectory = resolve(command.directory, dirname(project.blueprint));
  await loadDrivers(command, { providers: [], state, blueprintDirectory, writeLock: false });
}

/** A file may hold a secret as a default or a literal, so with any secret about, all are sealed. */
function sourcesOf(
  command: Command,
  compilation: Compilation,
  { sensitiveInputs }: Compiled,
): Sources {
  const { source, name, labels } = compilation;
  const { contents } = source.files;
  const sealed = (value: Value, input: string): Value =>
    sensitiveInputs.includes(input) ? conceal(value) : value;
  return {
    blueprint: source.path,
    name,
    files: command.redactor.mustSeal ? conceal(contents) : contents,
    inputs: compilation.inputs.map(({ name: input, value, isText }) => ({
      name: input,
      value: sealed(value, input),
      isText,
    })),
    sensitiveInputs,
    apps: (compilation.placement?.apps ?? []).map((app) => ({
      ...app,
      clusters: app.clusters.map((it) => ({ ...it, inputs: mapMembers(it.inputs, sealed) })),
    })),
    blueprints: mapOf(source.blueprints),
    ...(labels && Object.keys(labels).length > 0 && { labels }),
  };
}
