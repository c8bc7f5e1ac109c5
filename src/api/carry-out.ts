import { applyPlan } from '../engine/apply.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { failure, TopoplanError } from '../model/diagnostic.js';
import { denies } from '../model/finding.js';
import { hasChanges } from '../model/plan.js';
import { holdsSecret } from '../model/secret.js';
import type { ApplyResult, ApprovalOptions } from './apply.js';
import { forgetUnused, recordDecisions, strandedConsumers } from './composition/consumers.js';
import type { Locked } from './deployment.js';
import { outputValues } from './output-values.js';
import { planResult } from './plan-result.js';
import type { Planning, Prepared } from './planning.js';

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
  planning: Planning & { readonly loaded: Locked },
  { saved, ...prepared }: Prepared,
  approval: ApprovalOptions,
): Promise<ApplyResult> {
  const { command, connections, loaded: locked } = planning;
  const { plan, analysis } = saved;
  await requireApproved(saved);
  if (!approval.force) command.check(await strandedConsumers(planning, saved));
  // What a step returns must be storable, so a missing key has to show before the first step.
  if (command.redactor.mustSeal || plan.changes.some(({ planned }) => holdsSecret(planned))) {
    locked.cipher.unlock();
  }
  await approve(saved, approval);
  const { result, state } = await locked.record(async (journal) => {
    await recordDecisions(planning, journal, saved, approval);
    const applied = await applyPlan(command, connections, journal, { ...prepared, plan });
    command.report(applied.problems);
    await forgetUnused(journal, saved, applied.problems.length + applied.deferred.length === 0);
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
