import {
  formatAddress,
  formatDeclaration,
  modulesOf,
  type ResourceAddress,
} from '../model/address.js';
import { failure, TopoplanError } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { referencesOf } from '../model/expression.js';
import type { Rollout } from '../model/fleet.js';
import { reachable } from '../model/graph.js';
import { Ledger } from '../model/ledger.js';
import type { Change, Goal, Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, type State, type StoredOutputs, type StoredResource } from '../model/state.js';
import { mapOf, type ValueMap } from '../model/value.js';
import { withChildren } from './children.js';
import { Claims } from './claims.js';
import type { Connections } from './connections.js';
import { findDoomed, withholdNeeded } from './doomed.js';
import { objectionsTo } from './guards.js';
import { scalesIn } from './holding.js';
import { requireRecovered } from './interruptions.js';
import { applyMoves } from './moves.js';
import { compareOutputs, evaluateOutputs, keepRenewed } from './outputs.js';
import { DeclaredPlanner } from './plan-declared.js';
import { planDeletions, refreshStored } from './plan-undeclared.js';
import type { Planning } from './planning.js';
import { presumedCreated } from './recovery.js';
import { Refresher } from './refresh.js';
import { warnOfRenames } from './renames.js';
import type { Run } from './run.js';
import { concealNewSecrets, concealsMore } from './secrecy.js';
import { select, type Filters } from './selection.js';
import { deriveSteps } from './steps.js';
import { prepareTeardown } from './teardown.js';
import { scheduleWaves } from './waves.js';

export interface PlanRequest extends Filters {
  readonly goal: Goal;
  /** For a goal other than `converge`, this gives only credentials and lifecycle settings. */
  readonly desired: Desired;
  readonly state: State;
  readonly refresh: boolean;
  /** What checks have found, as members to add to values when they are read. By address. */
  readonly found?: ReadonlyMap<string, ValueMap>;
  readonly rollout?: Rollout | null;
  /** Hears of each declared resource's change as soon as it is decided. It may yet be revised. */
  readonly onChange?: (change: Change) => void;
}

/** Works out what would change. It changes nothing, and throws every problem that it finds. */
export async function makePlan(
  run: Run,
  connections: Connections,
  request: PlanRequest,
): Promise<Plan> {
  requireRecovered(run, request.state);
  const plan = await planAfter(new Map(), run, connections, request);
  warnOfRenames(run, request.desired, plan);
  if (!plan.rollout) return plan;
  const { waves } = scheduleWaves(deriveSteps(plan, request.desired), plan.rollout);
  return { ...plan, waves: waves.map(({ clusters }) => clusters) };
}

/** `found` has the moves that only an earlier attempt at planning could show. */
async function planAfter(
  found: ReadonlyMap<string, ResourceAddress>,
  run: Run,
  connections: Connections,
  request: PlanRequest,
): Promise<Plan> {
  const { goal, desired, state } = request;
  const presumed = presumedCreated(state);
  const { resources, moves } = applyMoves([...state.resources, ...presumed], desired, found);
  const ledger = new Ledger({ ...state, resources });
  const keyOf = keyAfter(moves);
  const interrupted = new Map(state.pending.map(({ resource: it }) => [keyOf(it), objectKey(it)]));
  const mustRead = (key: string): boolean => request.refresh || interrupted.has(key);
  const refresher = new Refresher(run, connections, ledger, mustRead, request.found);
  const planning: Planning = {
    run,
    desired,
    ledger,
    selection: select(goal, request, desired, ledger),
    connections,
    refresher,
    claims: new Claims(run, desired, ledger),
    deferred: new Map(),
    unreachable: new Set(),
    identities: new Map(),
    problems: [],
    onChange: request.onChange,
  };

  const planner = new DeclaredPlanner(planning);
  if (goal === 'converge') await planner.planAll();
  const { claims, deferred } = planning;
  if (claims.moves.size > 0) {
    return planAfter(new Map([...found, ...claims.moves]), run, connections, request);
  }
  const doomed = findDoomed(planning, goal, planner.changes);
  await refreshStored(planning, doomed);
  if (run.stop.aborted) throw failure('interrupted', 'Planning was interrupted. Nothing changed.');

  const deletions =
    goal === 'inspect' ? [] : planDeletions(planning, goal, withholdNeeded(planning, doomed));
  const changes = [...orderReplacements(planning, planner.changes), ...deletions].map((change) =>
    withChildren(run, prepareTeardown(planning, concealPrior(planning, change))),
  );
  const outputs = planOutputs(planning, goal, planner, changes);
  const problems = [...planning.problems, ...objectionsTo(planning, changes)];
  if (problems.length > 0) throw new TopoplanError(problems);

  for (const key of presumed.map(keyOf)) {
    refresher.drift.delete(key);
    if (!refresher.readKeys.has(key)) ledger.remove(key);
  }
  return {
    goal,
    drivers: mapOf([...run.drivers].map(([name, { origin }]) => [name, origin])),
    prior: inAddressOrder(ledger.toState().resources),
    settled: [...interrupted].flatMap(([key, old]) => (refresher.readKeys.has(key) ? [old] : [])),
    moves,
    drift: inAddressOrder([...refresher.drift.values()]),
    changes: inAddressOrder(changes),
    deferred: [...deferred.values()].toSorted((a, b) => compareText(a.address, b.address)),
    outputs: compareOutputs(state.outputs, outputs),
    rollout: goal === 'converge' ? (request.rollout ?? null) : null,
    waves: [],
  };
}

/** Gives the key that a stored object has after the moves. */
function keyAfter(moves: Plan['moves']): (resource: StoredResource) => string {
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  return ({ address, born }) =>
    `${destinations.get(formatAddress(address)) ?? formatAddress(address)}#${born}`;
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
  { desired, ledger, problems, selection }: Planning,
  goal: Goal,
  planner: DeclaredPlanner,
  changes: readonly Change[],
): StoredOutputs {
  if (goal === 'inspect') return ledger.outputs;
  if (goal === 'converge') {
    const isPlanned = (address: string): boolean => planner.changes.has(address);
    const planned = evaluateOutputs(desired.outputs, ledger.outputs, planner.scope, isPlanned);
    problems.push(...planned.problems);
    // Under a focus, an output that is missing from the blueprint may be an edit that has to wait.
    const keepsAll = selection.focus && !scalesIn(changes, selection.focus);
    const outputs = keepRenewed(desired.outputs, ledger.outputs, planned.outputs, planner.scope);
    return keepsAll ? { ...ledger.outputs, ...outputs } : outputs;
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
    const places = [...modulesOf(instance), instance].flatMap(({ cluster, indexes }) => [
      cluster,
      ...indexes.map((index) => String(index).padStart(9, '0')),
    ]);
    return {
      item,
      key: [formatDeclaration(item.address), ...places, part].join(' '),
    };
  });
  return keyed.toSorted((a, b) => compareText(a.key, b.key)).map(({ item }) => item);
}
