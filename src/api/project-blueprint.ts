import { TopoplanError, warning } from '../model/diagnostic.js';
import type { Placements } from '../model/fleet.js';
import type { Goal } from '../model/plan.js';
import type { State } from '../model/state.js';
import type { Command } from './command.js';
import { compile, type Compilation, type Compiled } from './compile.js';
import { askStore, leniently } from './composition/answers.js';
import { loadStateDrivers } from './drivers.js';
import { readInputs } from './inputs.js';
import type { BlueprintOptions, PlacementOptions } from './options.js';
import { loadPlacement, requireUnplaced, withUsualKubeconfig } from './placement.js';
import type { Project } from './project.js';
import { findSource, missingBlueprint } from './source.js';

/** A blueprint that has been compiled, with the choices that placed it. */
export interface Found {
  readonly compilation: Compilation;
  readonly compiled: Compiled;
  readonly placements: Placements;
}

interface Setting {
  readonly command: Command;
  readonly project: Project;
  readonly loaded: { readonly state: State };
}

type Options = BlueprintOptions & PlacementOptions;

/**
 * State alone is enough to destroy or inspect. The blueprint is used where it can be, as it may
 * hold newer credentials, protection or teardown scripts.
 */
export function compileProject(
  setting: Setting,
  goal: 'converge',
  options: Options,
): Promise<Found>;
export function compileProject(
  setting: Setting,
  goal: Goal,
  options: Options,
): Promise<Found | undefined>;
export async function compileProject(
  { command, project, loaded: { state } }: Setting,
  goal: Goal,
  options: Options,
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
