import { Connections } from '../engine/connections.js';
import { storedScope } from '../engine/scope.js';
import { applyMoves } from '../engine/moves.js';
import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { evaluate } from '../model/evaluation.js';
import { Ledger } from '../model/ledger.js';
import type { Desired, Resource } from '../model/resource.js';
import type { Workflow } from '../model/script-program.js';
import type { ApplyResult, ApprovalOptions } from './apply.js';
import { carryOut } from './carry-out.js';
import { withCommand } from './command.js';
import { readSettledState, withLock, type Locked } from './deployment.js';
import type { DayTwoOptions } from './options.js';
import { planResult, type PlanResult } from './plan-result.js';
import type { Planning, Prepared } from './planning.js';
import { compileProject, type Found } from './project-blueprint.js';
import { loadProject } from './project.js';

/** A command that works on a part of what is installed. */
export interface DayTwo {
  /** As history and the lock call it. */
  readonly purpose: string;
  readonly workflow: Workflow;
  prepare(planning: Planning): Promise<Prepared>;
}

export function planDayTwo(options: DayTwoOptions, work: DayTwo): Promise<PlanResult> {
  return withCommand(options, async (command) => {
    command.workflow = work.workflow;
    const project = await loadProject(command, options);
    const loaded = await readSettledState(command, project, options);
    const connections = new Connections(command);
    return planResult((await work.prepare({ command, connections, project, loaded })).saved);
  });
}

export function doDayTwo(
  options: DayTwoOptions & ApprovalOptions,
  work: DayTwo,
): Promise<ApplyResult> {
  return withCommand(options, async (command) => {
    command.workflow = work.workflow;
    const project = await loadProject(command, options);
    const { purpose } = work;
    return withLock(command, project, { ...options, purpose }, async (loaded: Locked) => {
      const planning = { command, connections: new Connections(command), project, loaded };
      return carryOut(planning, await work.prepare(planning), options);
    });
  });
}

/** The project's blueprint, for a deployment that has been applied. */
export async function compileInstalled(planning: Planning, options: DayTwoOptions): Promise<Found> {
  if (planning.loaded.state.lineage === null) {
    const message = `The deployment "${planning.project.deployment}" has not been applied.`;
    throw failure('not-applied', message, { hint: 'Apply first.' });
  }
  return compileProject(planning, 'converge', options);
}

/** What state holds, at the addresses that the blueprint has for it now. */
export function installed({ loaded: { state } }: Planning, desired: Desired): Ledger {
  return new Ledger({
    ...state,
    resources: applyMoves(state.resources, desired, new Map()).resources,
  });
}

/** Puts errands in place of their resources. A plan shows their inputs as they are now. */
export function withErrands(planning: Planning, found: Found, errands: readonly Resource[]): Found {
  const { desired } = found.compiled;
  const scope = storedScope(planning.command, installed(planning, desired));
  const shown = errands.map(
    (it) => [formatAddress(it.address), { ...it, inputs: evaluate(it.inputs, scope) }] as const,
  );
  const resources = new Map([...desired.resources, ...shown]);
  return { ...found, compiled: { ...found.compiled, desired: { ...desired, resources } } };
}
