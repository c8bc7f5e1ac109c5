import { Connections } from '../engine/connections.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { failure, warning } from '../model/diagnostic.js';
import type { Finding } from '../model/finding.js';
import type { Goal, Summary } from '../model/plan.js';
import { carryOut } from './carry-out.js';
import { withCommand, type Command } from './command.js';
import { withLock } from './deployment.js';
import type {
  AnalyzerOptions,
  ChangeOptions,
  LockOptions,
  SelectionOptions,
  TeardownOptions,
} from './options.js';
import type { OutputValues } from './output-values.js';
import type { PlanResult } from './plan-result.js';
import { prepare } from './planning.js';
import { loadProject } from './project.js';
import { resume } from './resume.js';
import { holdsPlan, openPlan } from './saved-plan.js';
import { unknownDeployment } from './unknown-deployment.js';

export interface ApprovalOptions extends LockOptions {
  /** Go ahead without `confirm`. A saved plan needs neither, as it was made to be reviewed. */
  readonly yes?: boolean;
  /** Destroy the deployment, or a Component of it, although other deployments use that. */
  readonly force?: boolean;
  /** Sees the plan, if it has changes, and decides. `isApproved` tells whether it need not ask. */
  readonly confirm?: (plan: PlanResult, isApproved: boolean) => boolean | Promise<boolean>;
}

/** Here `blueprint` may also name a saved plan. */
export interface ApplyOptions extends ChangeOptions, ApprovalOptions {}

export interface DestroyOptions
  extends SelectionOptions, AnalyzerOptions, TeardownOptions, ApprovalOptions {
  readonly refresh?: boolean;
}

export interface ApplyResult {
  readonly summary: Summary;
  /** The addresses that are left for the next plan. */
  readonly deferred: readonly string[];
  /** What the analyzers found in the plan. None of it denied anything. */
  readonly findings: readonly Finding[];
  /** Sensitive ones are redacted. */
  readonly outputs: OutputValues;
}

/** Plans, asks and acts. If a step fails, this throws once all that does not depend on it is done. */
export function apply(options: ApplyOptions = {}): Promise<ApplyResult> {
  return act('converge', options);
}

/** Deletes what state holds. It needs neither the blueprint nor its inputs. */
export function destroy(options: DestroyOptions = {}): Promise<ApplyResult> {
  return act('destroy', options);
}

function act(goal: Goal, options: ApplyOptions & TeardownOptions): Promise<ApplyResult> {
  return withCommand(options, async (command) => {
    if (options.ignoreFailure) command.workflow = { name: 'uninstall', ignoresFailure: true };
    const given = await givenPlan(command, options);
    if (goal === 'destroy' && given && given.plan.goal !== goal) {
      throw failure('invalid-option', `${options.blueprint} is no plan to destroy.`, {
        hint: 'Use "topoplan apply" for it.',
      });
    }
    const deployment = options.deployment ?? given?.basis.deployment;
    const project = await loadProject(command, { ...options, deployment });
    const purpose = goal === 'destroy' ? 'destroy' : 'apply';
    return withLock(command, project, { ...options, purpose }, async (locked) => {
      const message = unknownDeployment(project, locked);
      if (goal === 'destroy' && message) {
        command.report([warning('no-state', message, { hint: 'Check -d and the store.' })]);
      }
      const connections = new Connections(command);
      const planning = { command, connections, project, loaded: locked };
      const prepared = await (given
        ? resume(planning, given, options)
        : prepare(planning, goal, options));
      return carryOut(planning, prepared, given ? { ...options, yes: true } : options);
    });
  });
}

async function givenPlan(command: Command, options: ApplyOptions): Promise<SavedPlan | undefined> {
  const { blueprint, inputs, target, exclude, replace, fleet, placement, cluster, excludeCluster } =
    options;
  if (blueprint === undefined || !(await holdsPlan(command, blueprint))) {
    return undefined;
  }
  if (
    [inputs, target, exclude, replace, fleet, placement, cluster, excludeCluster].some(
      (list) => list?.length,
    ) ||
    options.refresh === false ||
    options.checkDrift
  ) {
    throw failure('invalid-option', 'A saved plan is applied as it is.', {
      hint: 'Give inputs, the fleet, intents and any selection when you plan.',
    });
  }
  return openPlan(command, blueprint);
}
