import { Connections } from '../engine/connections.js';
import { diagnosticsOf, failure } from '../model/diagnostic.js';
import type { Goal } from '../model/plan.js';
import { withCommand } from './command.js';
import { strandedConsumers } from './composition/consumers.js';
import { readSettledState } from './deployment.js';
import type { ChangeOptions, LockOptions, SelectionOptions } from './options.js';
import { planResult, type PlanResult } from './plan-result.js';
import { prepare } from './planning.js';
import { loadProject } from './project.js';
import { savePlan } from './saved-plan.js';
import { unknownDeployment } from './unknown-deployment.js';

export interface PlanOptions extends ChangeOptions, LockOptions {
  /** Plan to delete everything. */
  readonly destroy?: boolean;
  /** The file in which to save the plan, for `apply`. */
  readonly out?: string;
}

export interface DriftOptions
  extends SelectionOptions, LockOptions, Pick<ChangeOptions, 'checkDrift'> {}

/** Shows what `apply` would change. It never writes state, and runs no script but those of `checkDrift`. */
export function plan(options: PlanOptions = {}): Promise<PlanResult> {
  return look(options.destroy ? 'destroy' : 'converge', options);
}

/** Compares the world with state, and changes neither. */
export function drift(options: DriftOptions = {}): Promise<PlanResult> {
  return look('inspect', { ...options, refresh: true, out: undefined });
}

function look(goal: Goal, options: PlanOptions): Promise<PlanResult> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const loaded = await readSettledState(command, project, options);
    const message = unknownDeployment(project, loaded);
    if (goal === 'inspect' && message) {
      throw failure('no-state', message, {
        hint: 'Check -d and the store. "topoplan status" lists its deployments.',
      });
    }
    const planning = { command, connections: new Connections(command), project, loaded };
    const { saved } = await prepare(planning, goal, options);
    const stranded =
      goal === 'inspect' ? [] : await strandedConsumers(planning, saved).catch(diagnosticsOf);
    command.report(stranded.map((it) => ({ ...it, severity: 'warning' })));
    if (options.out !== undefined) await savePlan(command, options.out, saved);
    return planResult(saved);
  });
}
