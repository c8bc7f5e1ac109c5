import type { SavedPlan } from '../../formats/saved-plan.js';
import { formatAddress } from '../../model/address.js';
import { standingAlone, type Standing } from '../../model/composition.js';
import { error, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { sameExpression } from '../../model/equality.js';
import { hasChanges } from '../../model/plan.js';
import type { Decisions, State } from '../../model/state.js';
import type { Journal } from '../../model/store.js';
import { member } from '../../model/value.js';
import { lockedBy } from '../../state/stores/holder.js';
import { whileLocked } from '../lease.js';
import type { LockOptions } from '../options.js';
import type { Planning } from '../planning.js';
import { storeOf } from '../stores.js';
import { askStore, changedAnswers } from './answers.js';

/*
 * A consumer writes down what it uses and then looks at that deployment's lock, and a teardown takes
 * its lock and then looks for consumers. Whichever way the two interleave, one sees the other.
 */

/** An error for each deployment that the plan ends, this one or a Component, while others use it. */
export async function strandedConsumers(
  { command, project, loaded: { state } }: Planning,
  saved: SavedPlan,
): Promise<Diagnostic[]> {
  const ending = endingIds(project.deployment, state, saved);
  if (ending.length === 0) return [];
  const ask = askStore(command, project);
  const problems: Diagnostic[] = [];
  for (const id of ending) {
    const consumers = (await ask({ deployment: id, path: ['consumers'] }))?.value;
    if (!Array.isArray(consumers) || consumers.length === 0) continue;
    const subject = id === project.deployment ? 'deployment' : 'Component';
    const names = consumers.map((name) => JSON.stringify(name)).join(', ');
    problems.push(
      error('in-use', `The ${subject} "${id}" cannot be destroyed, as it is used by ${names}.`, {
        hint: 'Destroy those first, or apply them without it. --force goes ahead all the same.',
      }),
    );
  }
  return problems;
}

function endingIds(deployment: string, state: State, { plan, decisions }: SavedPlan): string[] {
  const components = Object.entries(standingOf(state.decisions).components);
  if (plan.goal !== 'destroy') {
    const { components: staying } = standingOf(decisions);
    return components.map(([id]) => id).filter((id) => !Object.hasOwn(staying, id));
  }
  const isWhole = plan.changes.length === plan.prior.length;
  if (!isWhole && !hasChanges(plan)) return [];
  const addresses = plan.changes.map(({ address }) => formatAddress(address));
  const touched = components.filter(
    ([, { prefix }]) => isWhole || addresses.some((address) => address.startsWith(prefix)),
  );
  return [deployment, ...touched.map(([id]) => id)];
}

/**
 * Stores the plan's decisions before its first step. Until the run has gone through, the deployment
 * uses both what it did and what it will.
 */
export async function recordDecisions(
  { command, project }: Planning,
  journal: Journal,
  { decisions, basis }: SavedPlan,
  options: LockOptions,
): Promise<void> {
  const before = journal.ledger.decisions;
  const [was, is] = [standingOf(before), standingOf(decisions)];
  await store(journal, decisions, { ...is, uses: { ...was.uses, ...is.uses } });

  const added = Object.entries(is.uses).filter(([id, owner]) => member(was.uses, id) !== owner);
  try {
    for (const owner of new Set(added.map(([, name]) => name))) {
      await whileLocked(command, options, async () => {
        const holder = await (await storeOf(command, project)).holder(owner);
        if (holder) throw lockedBy(owner, holder);
      });
    }
    const ids = new Set(added.map(([id]) => id));
    const answers = (basis.answers ?? []).filter(({ deployment }) => ids.has(deployment));
    const changed = await changedAnswers(answers, askStore(command, project));
    if (changed.length === 0) return;
    throw new TopoplanError(
      changed.map((it) =>
        error('stale-plan', `The plan is stale: ${it}.`, { hint: 'Plan again.' }),
      ),
    );
  } catch (thrown) {
    await store(journal, before, was);
    throw thrown;
  }
}

/** Forgets what is used no more, once nothing is left that the plan did not see to. */
export async function forgetUnused(
  journal: Journal,
  { plan, decisions }: SavedPlan,
  isDone: boolean,
): Promise<void> {
  if (!isDone || plan.deferred.length > 0) return;
  const { resources } = journal.ledger;
  if (plan.goal === 'destroy') {
    if (resources.length === 0) await store(journal, decisions, standingAlone);
    return;
  }
  const covered = new Set(plan.changes.map(({ address }) => formatAddress(address)));
  if (resources.every(({ address }) => covered.has(formatAddress(address)))) {
    await store(journal, decisions, standingOf(decisions));
  }
}

function standingOf({ standing = standingAlone }: Decisions): Standing {
  return standing;
}

async function store(journal: Journal, others: Decisions, standing: Standing): Promise<void> {
  const { standing: _, ...rest } = others;
  const decisions = sameExpression(standing, standingAlone) ? rest : { ...rest, standing };
  if (!sameExpression(decisions, journal.ledger.decisions)) {
    await journal.append({ kind: 'decisions', decisions });
  }
}
