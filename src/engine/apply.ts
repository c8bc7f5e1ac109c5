import { formatAddress } from '../model/address.js';
import { diagnosticsOf, error, hasErrors, type Diagnostic } from '../model/diagnostic.js';
import { sameExpression } from '../model/equality.js';
import type { Outcome, StepAction } from '../model/event.js';
import { isEffective, summarize, type Change, type Plan, type Summary } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, recordEntry, type StoredOutputs } from '../model/state.js';
import type { Journal } from '../model/store.js';
import { mapOf } from '../model/value.js';
import { Budget } from './budget.js';
import type { Connections } from './connections.js';
import { Executor } from './execute.js';
import { evaluateOutputs } from './outputs.js';
import { rereadEntangled } from './rereading.js';
import type { Reviewer } from './review.js';
import { about, laneOf, type Run } from './run.js';
import { standingChanges } from './standing.js';
import type { Step, WorkStep } from './step.js';
import { deriveSteps } from './steps.js';
import { deferralFor } from './unreachable.js';
import { walk, type Idle } from './walk.js';
import { scheduleWaves } from './waves.js';

export interface Applied {
  readonly done: Summary;
  /** Addresses, as are `skipped` and `deferred`. */
  readonly failed: readonly string[];
  readonly skipped: readonly string[];
  readonly deferred: readonly string[];
  /** The errors. Warnings are emitted as they come. */
  readonly problems: readonly Diagnostic[];
}

export interface Approved {
  readonly plan: Plan;
  readonly desired: Desired;
  readonly reviewer?: Reviewer;
  /** Whether the plan was made with these very connections, and not saved by another command. */
  readonly isFresh?: boolean;
}

/** Carries out a plan as far as it can. A failure stops only what depends on it. */
export async function applyPlan(
  run: Run,
  connections: Connections,
  journal: Journal,
  { plan, desired, reviewer, isFresh }: Approved,
): Promise<Applied> {
  run.redactor.learn(plan);
  connections.reopenPostponed();
  await recordPrior(journal, plan);
  const standing = isFresh ? standingChanges(plan, desired) : new Set<Change>();
  const executor = new Executor(run, connections, journal, desired, reviewer, standing);
  const problems: Diagnostic[] = [];
  const unreachable = new Set<string>();
  const begun = new Set<Step>();
  const { steps, waves } = scheduleWaves(
    deriveSteps(plan, desired, reviewer !== undefined),
    plan.rollout,
  );
  const budget = new Budget(run, waves, plan.rollout);

  const carryOut = async (
    { kind, change }: WorkStep,
    idle: Idle,
  ): Promise<readonly Diagnostic[]> => {
    const denials =
      kind === 'ready' || !isEffective(change) ? [] : (reviewer?.denialsOf(change) ?? []);
    if (denials.length > 0) return denials;
    if (kind !== 'ready') return executor[kind](change, idle);
    await executor.awaitReady(change, plan.rollout?.timeout ?? 0, idle);
    return [];
  };
  const execute = async (step: WorkStep, idle: Idle): Promise<Outcome> => {
    const { cluster = '' } = step.change.address.instance;
    if (unreachable.has(cluster) && actionOf(step)) return 'deferred';
    if (!budget.admits(step)) return 'skipped';
    const address = formatAddress(step.change.address);
    const action = actionOf(step);
    begun.add(step);
    if (action) run.emit({ kind: 'step-started', address, action });
    const diagnostics = await carryOut(step, idle).catch(diagnosticsOf);
    const isDeferred = deferralFor(run, step.change.address, diagnostics) !== undefined;
    if (isDeferred && cluster !== '') unreachable.add(cluster);
    for (const found of diagnostics) {
      const diagnostic = about(desired.resources.get(address) ?? step.change, found);
      if (diagnostic.severity === 'warning') run.emit({ kind: 'diagnostic', diagnostic });
      else if (!isDeferred) problems.push(diagnostic);
    }
    if (step.kind === 'make' && !hasErrors(diagnostics)) executor.announce(step.change);
    if (hasErrors(diagnostics) && !isDeferred) budget.noteFailure(step);
    const outcome = isDeferred ? 'deferred' : hasErrors(diagnostics) ? 'failed' : 'done';
    if (action) run.emit({ kind: 'step-finished', address, action, outcome });
    return outcome;
  };
  const outcomes = await walk({
    vertices: steps,
    needs: (step) => step.needs,
    follows: (step) => step.follows,
    lane: (step) =>
      step.kind === 'join' ? undefined : laneOf(run, step.change.driver, step.change.address),
    stop: AbortSignal.any([run.stop, journal.signal]),
    visit: (step, idle) => (step.kind === 'join' ? 'done' : execute(step, idle)),
    progress: { open: run.openGauge, title: 'Applying', label: labelOf },
  });
  problems.push(...budget.problems);
  await rereadEntangled(run, connections, journal, { plan, desired });

  const result = tally(run, outcomes, begun);
  if (journal.signal.aborted) {
    return { ...result, problems: [...problems, ...diagnosticsOf(journal.signal.reason)] };
  }
  if (run.stop.aborted && result.skipped.length > 0) {
    problems.push(error('interrupted', 'The run was interrupted. What it finished is recorded.'));
  }
  const made = new Set(
    [...outcomes].flatMap(([step, outcome]) =>
      step.kind === 'make' && outcome === 'done' ? [formatAddress(step.change.address)] : [],
    ),
  );
  const { outputs: evaluated, problems: outputProblems } =
    plan.goal === 'converge'
      ? evaluateOutputs(desired.outputs, journal.ledger.outputs, executor.scope, (at) =>
          made.has(at),
        )
      : { outputs: remainingOutputs(plan), problems: [] };
  // A plan with a focus keeps outputs that the blueprint no longer has.
  const declared = new Set(desired.outputs.map(({ name }) => name));
  const kept = Object.entries(remainingOutputs(plan)).filter(([name]) => !declared.has(name));
  const outputs = { ...mapOf(kept), ...evaluated };
  if (!sameExpression(outputs, journal.ledger.outputs)) {
    await journal.append({ kind: 'outputs', outputs });
  }
  return { ...result, problems: [...problems, ...outputProblems] };
}

/** Records the moves and the refresh that the plan rests on, all at once. */
async function recordPrior(journal: Journal, plan: Plan): Promise<void> {
  const { ledger } = journal;
  const kept = new Set(plan.prior.map(objectKey));
  const remove = ledger.resources.map(objectKey).filter((key) => !kept.has(key));
  const put = plan.prior.filter(
    (stored) => !sameExpression(stored, ledger.find(objectKey(stored))),
  );
  if (remove.length + put.length + plan.settled.length === 0) return;
  await journal.append(recordEntry({ remove, put, settle: plan.settled }));
}

function remainingOutputs(plan: Plan): StoredOutputs {
  return mapOf(plan.outputs.flatMap(({ name, after }) => (after ? [[name, after]] : [])));
}

/** What a step does to the world. Book-keeping has no name, nor has a wait, which logs if it must. */
function actionOf({ kind, change }: WorkStep): StepAction | undefined {
  const { action } = change;
  if (kind === 'ready' || kind === 'review' || action === 'no-op' || !isEffective(change))
    return undefined;
  if (kind === 'release') return 'unlink';
  if (action !== 'replace') return action;
  return kind === 'unmake' ? 'delete' : 'create';
}

function labelOf(step: Step): string | undefined {
  if (step.kind === 'join') return undefined;
  const doing = step.kind === 'ready' ? 'await' : actionOf(step);
  return doing && `${doing} ${formatAddress(step.change.address)}`;
}

function tally(
  run: Run,
  outcomes: ReadonlyMap<Step, Outcome>,
  begun: ReadonlySet<Step>,
): Omit<Applied, 'problems'> {
  const ended = {
    failed: new Set<string>(),
    skipped: new Set<string>(),
    deferred: new Set<string>(),
  };
  const [finished, unfinished] = [new Set<Change>(), new Set<Change>()];
  for (const [step, outcome] of outcomes) {
    if (step.kind === 'join') continue;
    if (step.kind === 'make' || step.kind === 'unmake')
      (outcome === 'done' ? finished : unfinished).add(step.change);
    const [address, action] = [formatAddress(step.change.address), actionOf(step)];
    if (outcome !== 'done' && (action || begun.has(step))) ended[outcome].add(address);
    if (action && !begun.has(step)) run.emit({ kind: 'step-finished', address, action, outcome });
  }
  const others = (addresses: Set<string>): string[] =>
    [...addresses].filter((address) => !ended.failed.has(address)).toSorted();
  return {
    done: summarize(
      [...finished].flatMap((change): Pick<Change, 'action'>[] => {
        if (!unfinished.has(change)) return [change];
        return change.action === 'replace'
          ? [{ action: change.createFirst ? 'create' : 'delete' }]
          : [];
      }),
    ),
    failed: [...ended.failed].toSorted(),
    skipped: others(ended.skipped),
    deferred: others(ended.deferred),
  };
}
