import { formatAddress } from '../model/address.js';
import { diagnosticsOf, error, hasErrors, type Diagnostic } from '../model/diagnostic.js';
import { sameExpression } from '../model/equality.js';
import type { Outcome, StepAction } from '../model/event.js';
import { summarize, type Change, type Plan, type Summary } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, recordEntry, type StoredOutputs } from '../model/state.js';
import type { Journal } from '../model/store.js';
import { mapOf } from '../model/value.js';
import type { Connections } from './connections.js';
import { Executor } from './execute.js';
import { evaluateOutputs } from './outputs.js';
import { about, type Run } from './run.js';
import { deriveSteps, type Step } from './steps.js';
import { walk } from './walk.js';

export interface Applied {
  readonly done: Summary;
  /** Addresses, as is `skipped`. */
  readonly failed: readonly string[];
  readonly skipped: readonly string[];
  /** The errors. Warnings are emitted as they come. */
  readonly problems: readonly Diagnostic[];
}

/** Carries out a plan as far as it can. A failure stops only what depends on it. */
export async function applyPlan(
  run: Run,
  connections: Connections,
  journal: Journal,
  { plan, desired }: { readonly plan: Plan; readonly desired: Desired },
): Promise<Applied> {
  run.redactor.learn(plan);
  await recordPrior(journal, plan);
  const executor = new Executor(run, connections, journal, desired);
  const problems: Diagnostic[] = [];

  const execute = async (step: Step & { kind: 'make' | 'unmake' }): Promise<boolean> => {
    const address = formatAddress(step.change.address);
    const action = actionOf(step);
    if (action) run.emit({ kind: 'step-started', address, action });
    const diagnostics = await executor[step.kind](step.change).catch(diagnosticsOf);
    for (const found of diagnostics) {
      const diagnostic = about(desired.resources.get(address) ?? step.change, found);
      if (diagnostic.severity === 'error') problems.push(diagnostic);
      else run.emit({ kind: 'diagnostic', diagnostic });
    }
    const outcome = hasErrors(diagnostics) ? 'failed' : 'done';
    if (action) run.emit({ kind: 'step-finished', address, action, outcome });
    return outcome === 'done';
  };
  const outcomes = await walk({
    vertices: deriveSteps(plan, desired),
    needs: (step) => step.needs,
    follows: (step) => step.follows,
    limit: run.parallelism,
    stop: AbortSignal.any([run.stop, journal.signal]),
    visit: (step) => step.kind === 'join' || execute(step),
  });

  const result = tally(run, outcomes);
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
  const { outputs, problems: outputProblems } =
    plan.goal === 'converge'
      ? evaluateOutputs(desired.outputs, journal.ledger.outputs, executor.scope, (at) =>
          made.has(at),
        )
      : { outputs: remainingOutputs(plan), problems: [] };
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

/** What a step does to the world. Book-keeping has no name. */
function actionOf(step: Step): StepAction | undefined {
  if (step.kind === 'join') return undefined;
  const { action } = step.change;
  if (action === 'no-op' || action === 'forget') return undefined;
  if (step.kind === 'unmake') return 'delete';
  return action === 'replace' ? 'create' : action;
}

function tally(run: Run, outcomes: ReadonlyMap<Step, Outcome>): Omit<Applied, 'problems'> {
  const [failed, skipped] = [new Set<string>(), new Set<string>()];
  const [finished, unfinished] = [new Set<Change>(), new Set<Change>()];
  for (const [step, outcome] of outcomes) {
    if (step.kind === 'join') continue;
    const [address, action] = [formatAddress(step.change.address), actionOf(step)];
    (outcome === 'done' ? finished : unfinished).add(step.change);
    if (outcome === 'failed') failed.add(address);
    if (outcome === 'skipped' && action) {
      skipped.add(address);
      run.emit({ kind: 'step-finished', address, action, outcome });
    }
  }
  return {
    done: summarize([...finished].filter((change) => !unfinished.has(change))),
    failed: [...failed].toSorted(),
    skipped: [...skipped].filter((address) => !failed.has(address)).toSorted(),
  };
}
