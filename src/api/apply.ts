import { applyPlan } from '../engine/apply.js';
import { Connections } from '../engine/connections.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { failure, TopoplanError } from '../model/diagnostic.js';
import { sameExpression } from '../model/equality.js';
import { denies, type Finding } from '../model/finding.js';
import { hasChanges, type Goal, type Summary } from '../model/plan.js';
import { holdsSecret } from '../model/secret.js';
import { withCommand, type Command } from './command.js';
import { withLock, type Locked } from './deployment.js';
import type { AnalyzerOptions, ChangeOptions, LockOptions, SelectionOptions } from './options.js';
import { outputValues, type OutputValues } from './output-values.js';
import { planResult, type PlanResult } from './plan-result.js';
import { prepare, type Planning, type Prepared } from './planning.js';
import { loadProject } from './project.js';
import { holdsPlan, openPlan, resume } from './saved-plan.js';

export interface ApprovalOptions extends LockOptions {
  /** Go ahead without `confirm`. A saved plan needs neither, as it was made to be reviewed. */
  readonly yes?: boolean;
  /** Sees the plan, if it has changes, and decides. `isApproved` tells whether it need not ask. */
  readonly confirm?: (plan: PlanResult, isApproved: boolean) => boolean | Promise<boolean>;
}

/** Here `blueprint` may also name a saved plan. */
export interface ApplyOptions extends ChangeOptions, ApprovalOptions {}

export interface DestroyOptions extends SelectionOptions, AnalyzerOptions, ApprovalOptions {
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

function act(goal: Goal, options: ApplyOptions): Promise<ApplyResult> {
  return withCommand(options, async (command) => {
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
    options.refresh === false
  ) {
    throw failure('invalid-option', 'A saved plan is applied as it is.', {
      hint: 'Give inputs, the fleet, intents and any selection when you plan.',
    });
  }
  return openPlan(command, blueprint);
}

async function requireApproved({ analysis }: SavedPlan): Promise<void> {
  if (!analysis?.findings.some(denies)) return;
  const { diagnosticOf } = await import('./policing.js');
  throw new TopoplanError(analysis.findings.map(diagnosticOf));
}

async function approve(saved: SavedPlan, { confirm, yes }: ApprovalOptions): Promise<void> {
  const isApproved = yes === true;
  if (!hasChanges(saved.plan)) return;
  if (!confirm && !isApproved) {
    throw failure(
      'not-approved',
      'The plan has changes, and neither "yes" nor "confirm" was given.',
    );
  }
  if (confirm && !(await confirm(planResult(saved), isApproved))) {
    throw failure('cancelled', 'The plan was not approved. Nothing changed.');
  }
}

/** Acts on a plan, unless an analyzer denies it or it is not approved. */
export async function carryOut(
  { command, connections, loaded: locked }: Planning & { readonly loaded: Locked },
  { saved, desired, reviewer }: Prepared,
  approval: ApprovalOptions,
): Promise<ApplyResult> {
  const { plan, decisions, analysis } = saved;
  await requireApproved(saved);
  // What a step returns must be storable, so a missing key has to show before the first step.
  if (command.redactor.mustSeal || plan.changes.some(({ planned }) => holdsSecret(planned))) {
    locked.cipher.unlock();
  }
  await approve(saved, approval);
  const { result, state } = await locked.record(async (journal) => {
    if (!sameExpression(decisions, journal.ledger.decisions)) {
      await journal.append({ kind: 'decisions', decisions });
    }
    const applied = await applyPlan(command, connections, journal, { plan, desired, reviewer });
    command.report(applied.problems);
    return applied;
  }, saved);
  const { done, failed, skipped, problems } = result;
  const deferred = [...plan.deferred.map(({ address }) => address), ...result.deferred].toSorted();
  command.emit({ kind: 'finished', done, failed, skipped, deferred });
  if (problems.length > 0) throw new TopoplanError(problems);
  return {
    summary: done,
    deferred,
    findings: analysis?.findings ?? [],
    outputs: outputValues(state.outputs, false),
  };
}
