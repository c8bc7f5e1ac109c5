import { Connections } from '../engine/connections.js';
import type { Sources } from '../formats/saved-plan.js';
import { failure, warning } from '../model/diagnostic.js';
import type { Placements } from '../model/fleet.js';
import type { ApplyResult, ApprovalOptions } from './apply.js';
import { carryOut } from './carry-out.js';
import { withCommand } from './command.js';
import { compile } from './compile.js';
import { askStore } from './composition/answers.js';
import { readSettledState, withLock } from './deployment.js';
import { keysOf, missingRevision, readRecord, requireRevision } from './history-records.js';
import { compilationOf } from './kept-sources.js';
import type { ChangeOptions, LockOptions } from './options.js';
import { withUsualKubeconfig } from './placement.js';
import { planResult, type PlanResult } from './plan-result.js';
import { prepare, type Planning, type Prepared } from './planning.js';
import type { Found } from './project-blueprint.js';
import { loadProject } from './project.js';
import { savePlan } from './saved-plan.js';
import { parseSource } from './source.js';
import { storeOf } from './stores.js';

interface ReturnOptions
  extends Omit<ChangeOptions, 'blueprint' | 'inputs' | 'fleet' | 'placement'>, LockOptions {
  readonly revision: number;
}

export interface RollbackOptions extends ReturnOptions, ApprovalOptions {}

export interface PlanRollbackOptions extends ReturnOptions {
  /** The file in which to save the plan, for `apply`. */
  readonly out?: string;
}

/** Applies a revision's blueprint, inputs and placement. The project's files stay as they are. */
export function rollback(options: RollbackOptions): Promise<ApplyResult> {
  return withCommand(options, async (command) => {
    requireRevision(options.revision);
    const project = await loadProject(command, options);
    const purpose = `rollback ${options.revision}`;
    return withLock(command, project, { ...options, purpose }, async (locked) => {
      const planning = { command, connections: new Connections(command), project, loaded: locked };
      const prepared = await prepareReturn(planning, options);
      return carryOut(planning, prepared, options);
    });
  });
}

/** Shows what `rollback` would change. */
export function planRollback(options: PlanRollbackOptions): Promise<PlanResult> {
  return withCommand(options, async (command) => {
    requireRevision(options.revision);
    const project = await loadProject(command, options);
    const loaded = await readSettledState(command, project, options);
    const connections = new Connections(command);
    const { saved } = await prepareReturn({ command, connections, project, loaded }, options);
    if (options.out !== undefined) await savePlan(command, options.out, saved);
    return planResult(saved);
  });
}

async function prepareReturn(planning: Planning, options: PlanRollbackOptions): Promise<Prepared> {
  const { sources, placements } = await lastApplied(planning, options.revision);
  return prepare(planning, 'converge', { ...options, blueprint: sources.blueprint }, async () => ({
    ...(await compileKept(planning, sources)),
    placements,
  }));
}

/** Follows the revisions back over those that carried out no plan. */
async function lastApplied(
  { command, project, loaded }: Planning,
  wanted: number,
): Promise<{ sources: Sources; placements: Placements }> {
  const store = await storeOf(command, project);
  const keys = keysOf(command, loaded.cipher);
  let record = await readRecord(store, project, wanted, keys);
  if (!record) throw await missingRevision(store, project, wanted);
  const subject = `Revision ${wanted} (${record.command})`;
  while (record && !record.applied) {
    const previous: number | null = record.previous;
    record =
      previous !== null && previous < record.revision
        ? await readRecord(store, project, previous, keys)
        : undefined;
  }
  if (record?.applied?.isDestroy) {
    const relation = record.revision === wanted ? 'is' : 'follows';
    throw failure('no-sources', `${subject} ${relation} a destroy, and so has no blueprint.`, {
      hint: 'Name an earlier revision, or run "topoplan destroy".',
    });
  }
  if (!record?.applied?.sources) {
    const message = `${subject} had no blueprint, and history has none that was applied before it.`;
    throw failure('no-sources', message, { hint: 'Name a revision that an apply made.' });
  }
  return { sources: record.applied.sources, placements: record.applied.placements };
}

async function compileKept(
  { command, project, loaded }: Planning,
  sources: Sources,
): Promise<Omit<Found, 'placements'>> {
  const kept = await compilationOf(command, sources);
  // What is sensitive today was so then too, where that blueprint had such an input.
  const sensitive = [...new Set([...sources.sensitiveInputs, ...project.sensitiveInputs])];
  const { blueprint } = await parseSource(command, kept.source, sensitive);
  const compilation = {
    ...kept,
    name: project.name,
    deployment: project.deployment,
    sensitiveInputs: sensitive.filter((name) => blueprint?.inputs.has(name) ?? true),
    placement: withUsualKubeconfig(command, { apps: sources.apps }),
    state: loaded.state,
    ask: askStore(command, project),
    isStrict: true,
  };
  const compiled = await compile(command, compilation);
  const fetched = compiled.fetched();
  if (fetched.length > 0) {
    const message = `History does not keep the files that scripts fetch, so today's are used: ${fetched.join(', ')}.`;
    command.report([warning('unkept-files', message)]);
  }
  return { compilation, compiled };
}
