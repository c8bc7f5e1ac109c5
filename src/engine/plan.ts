import { formatAddress, formatDeclaration } from '../model/address.js';
import { failure, TopoplanError, warning } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { referencesOf } from '../model/expression.js';
import { reachable } from '../model/graph.js';
import { Ledger } from '../model/ledger.js';
import type { Change, Deferral, Goal, Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, type State, type StoredOutputs, type StoredResource } from '../model/state.js';
import { mapOf } from '../model/value.js';
import type { Connections } from './connections.js';
import { objectionsTo } from './guards.js';
import { applyMoves } from './moves.js';
import { compareOutputs, evaluateOutputs } from './outputs.js';
import { DeclaredPlanner, type Planning } from './plan-declared.js';
import { planDeletions, refreshStored } from './plan-undeclared.js';
import { requireRecovered } from './recovery.js';
import { Refresher } from './refresh.js';
import type { Run } from './run.js';
import { concealNewSecrets, concealsMore } from './secrecy.js';
import { select, storedDependents, type Filters } from './selection.js';
import { prepareTeardown } from './teardown.js';

export interface PlanRequest extends Filters {
  readonly goal: Goal;
  /** For a goal other than `converge`, this gives only credentials and lifecycle settings. */
  readonly desired: Desired;
  readonly state: State;
  readonly refresh: boolean;
}

/** Works out what would change. It changes nothing, and throws every problem that it finds. */
export async function makePlan(
  run: Run,
  connections: Connections,
  request: PlanRequest,
): Promise<Plan> {
  const { goal, desired, state } = request;
  requireRecovered(run, state.pending);
  const { resources, moves } = applyMoves(state.resources, desired);
  const ledger = new Ledger({ ...state, resources });
  const interrupted = pendingKeys(state, moves);
  const mustRead = (key: string): boolean => request.refresh || interrupted.has(key);
  const refresher = new Refresher(run, connections, ledger, mustRead);
  const selection = select(goal, request, desired, ledger);
  const planning: Planning = {
    run,
    desired,
    ledger,
    selection,
    connections,
    refresher,
    problems: [],
  };

  const planner = new DeclaredPlanner(planning);
  if (goal === 'converge') await planner.planAll();
  const { doomed, withheld } = findDoomed(planning, goal, planner);
  await refreshStored(planning, doomed);
  if (run.stop.aborted) throw failure('interrupted', 'Planning was interrupted. Nothing changed.');

  const deletions = goal === 'inspect' ? [] : planDeletions(planning, goal, doomed);
  const changes = [...orderReplacements(planning, planner.changes), ...deletions].map((change) =>
    prepareTeardown(planning, concealPrior(planning, change)),
  );
  const outputs = planOutputs(planning, goal, planner, changes);
  const problems = [...planning.problems, ...objectionsTo(planning, changes, planner.deferred)];
  if (problems.length > 0) throw new TopoplanError(problems);

  const deferred = [...planner.deferred].map(([address, reason]) => ({ address, reason }));
  return {
    goal,
    drivers: mapOf([...run.drivers].map(([name, { origin }]) => [name, origin])),
    prior: inAddressOrder(ledger.toState().resources),
    settled: [...interrupted].flatMap(([key, old]) => (refresher.readKeys.has(key) ? [old] : [])),
    moves,
    drift: inAddressOrder([...refresher.drift.values()]),
    changes: inAddressOrder(changes),
    deferred: [...deferred, ...withheld].toSorted((a, b) => compareText(a.address, b.address)),
    outputs: compareOutputs(state.outputs, outputs),
    rollout: null,
    waves: [],
  };
}

/** Maps the key that each interrupted object has after the moves to the one that it had before. */
function pendingKeys({ pending }: State, moves: Plan['moves']): Map<string, string> {
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  return new Map(
    pending.map(({ resource }) => {
      const address = formatAddress(resource.address);
      return [`${destinations.get(address) ?? address}#${resource.born}`, objectKey(resource)];
    }),
  );
}

/** The stored objects that the plan covers and does not keep. None is needed by one it leaves out. */
function findDoomed(
  { run, desired, ledger, selection }: Planning,
  goal: Goal,
  planner: DeclaredPlanner,
): { doomed: StoredResource[]; withheld: Deferral[] } {
  const replaced = [...planner.changes].filter(([, { action }]) => action === 'replace');
  const inTheWay = storedDependents(
    ledger,
    replaced.map(([address]) => address),
  );
  const isKept = ({ address, deposed }: StoredResource): boolean =>
    goal === 'converge' && !deposed && desired.resources.has(formatAddress(address));
  const isCovered = (stored: StoredResource): boolean => {
    const address = formatAddress(stored.address);
    if (selection.covered.has(address)) return true;
    return !isKept(stored) && inTheWay.has(address) && !selection.excluded.has(address);
  };
  const candidates = ledger.resources.filter((stored) => isCovered(stored) && !isKept(stored));
  if (goal === 'inspect') return { doomed: candidates, withheld: [] };

  const neededBy = (isUser: (stored: StoredResource) => boolean): Set<StoredResource> =>
    reachable(ledger.resources.filter(isUser), (stored) => ledger.dependenciesOf(stored));
  const leftOut = neededBy((stored) => !isCovered(stored));
  const deferred = neededBy(({ address }) => planner.deferred.has(formatAddress(address)));
  for (const { address } of candidates.filter((stored) => leftOut.has(stored))) {
    const message = 'It is not deleted, as something that this plan leaves out depends on it.';
    const diagnostic = warning('still-needed', message, { address: formatAddress(address) });
    if (address.mode === 'managed') run.emit({ kind: 'diagnostic', diagnostic });
  }
  return {
    doomed: candidates.filter((stored) => !leftOut.has(stored) && !deferred.has(stored)),
    withheld: candidates
      .filter((stored) => deferred.has(stored) && !leftOut.has(stored))
      .map(({ address }) => ({
        address: formatAddress(address),
        reason: 'something deferred depends on it',
      })),
  };
}

/**
 * Creating first spreads to all that a resource depends on, in the blueprint and in state. Were a
 * dependency deleted first, that would wait for the old dependent, which waits for the new one.
 */
function orderReplacements(
  { desired, ledger }: Planning,
  changes: ReadonlyMap<string, Change>,
): Change[] {
  const asked = [...desired.resources].filter(([, { lifecycle }]) => lifecycle.createBeforeDestroy);
  const createFirst = reachable(
    asked.map(([address]) => address),
    (address) => desired.resources.get(address)?.dependencies ?? [],
  );
  const outgoing = [...createFirst]
    .filter((address) => changes.get(address)?.action === 'replace')
    .flatMap((address) => ledger.current(address) ?? []);
  for (const stored of reachable(outgoing, (each) => ledger.dependenciesOf(each))) {
    if (!stored.deposed) createFirst.add(formatAddress(stored.address));
  }
  return [...changes].map(([address, change]) =>
    change.action === 'replace' && createFirst.has(address)
      ? { ...change, createFirst: true }
      : change,
  );
}

function planOutputs(
  { desired, ledger, problems }: Planning,
  goal: Goal,
  planner: DeclaredPlanner,
  changes: readonly Change[],
): StoredOutputs {
  if (goal === 'inspect') return ledger.outputs;
  if (goal === 'converge') {
    const isPlanned = (address: string): boolean => planner.changes.has(address);
    const planned = evaluateOutputs(desired.outputs, ledger.outputs, planner.scope, isPlanned);
    problems.push(...planned.problems);
    return planned.outputs;
  }
  if (changes.length === ledger.resources.length) return {};
  const deleted = new Set(changes.map(({ address }) => formatAddress(address)));
  const lost = desired.outputs
    .filter(({ value }) => referencesOf(value).some(({ address }) => deleted.has(address)))
    .map(({ name }) => name);
  return mapOf(Object.entries(ledger.outputs).filter(([name]) => !lost.includes(name)));
}

/** What this plan is the first to call secret must not show on its `before` side either. */
function concealPrior({ ledger, refresher }: Planning, change: Change): Change {
  const { prior, planned } = change;
  const stored = prior && ledger.find(prior.key);
  if (!stored || !planned || !concealsMore(planned.value, stored.object.value)) return change;
  const concealed = concealNewSecrets(stored, planned);
  ledger.put(concealed);
  refresher.concealDrift(concealed);
  return { ...change, prior: { ...prior, value: concealed.object.value } };
}

function inAddressOrder<T extends Pick<Change, 'address'>>(items: readonly T[]): T[] {
  const keyed = items.map((item) => {
    const { instance, part } = item.address;
    const indexes = instance.indexes.map((index) => String(index).padStart(9, '0'));
    return { item, key: [formatDeclaration(item.address), ...indexes, part].join(' ') };
  });
  return keyed.toSorted((a, b) => compareText(a.key, b.key)).map(({ item }) => item);
}
