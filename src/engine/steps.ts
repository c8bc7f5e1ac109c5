import { formatAddress } from '../model/address.js';
import { canonicalText } from '../model/equality.js';
import { componentIndex } from '../model/graph.js';
import { Ledger } from '../model/ledger.js';
import type { Change, Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { isKnown, isNull } from '../model/secret.js';
import { emptyState, objectKey, type StoredResource } from '../model/state.js';

/**
 * - `make` brings a declared resource about, or only brings its record up to date.
 * - `unmake` deletes or forgets a stored object.
 * - `join` does nothing but carry an ordering.
 */
export type Step = Work & {
  /** What must have succeeded. */
  readonly needs: Step[];
  /** What must be over, however it ended. */
  readonly follows: Step[];
};

type Work =
  { readonly kind: 'make' | 'unmake'; readonly change: Change } | { readonly kind: 'join' };

/** An ordering that is kept unless it would close a cycle. */
interface Preference {
  readonly step: Step;
  readonly edge: 'needs' | 'follows';
  readonly earlier: Step;
}

/** Turns a plan into a graph of steps. `docs/architecture.md` gives the reason for each ordering. */
export function deriveSteps(plan: Plan, desired: Desired): Step[] {
  const ledger = new Ledger({ ...emptyState, resources: plan.prior });
  const makes = new Map<string, Step>();
  // Every stored object has a step here, so that deletions keep their order across kept resources.
  const unmakes = new Map(plan.prior.map((stored) => [objectKey(stored), step({ kind: 'join' })]));
  for (const change of plan.changes) {
    if (change.planned) makes.set(formatAddress(change.address), step({ kind: 'make', change }));
    if (change.prior && (!change.planned || change.action === 'replace')) {
      unmakes.set(change.prior.key, step({ kind: 'unmake', change }));
    }
  }
  const makeOf = ({ address }: StoredResource): Step | undefined =>
    makes.get(formatAddress(address));

  for (const [address, make] of makes) {
    for (const dependency of desired.resources.get(address)?.dependencies ?? []) {
      link(make, makes.get(dependency));
    }
    const change = changeOf(make);
    if (change?.action !== 'replace' || !change.prior) continue;
    if (change.createFirst) link(unmakes.get(change.prior.key), make);
    else link(make, unmakes.get(change.prior.key));
  }

  const wanted = createdNames(plan);
  const releases: Preference[] = [];
  const withdrawals: Preference[] = [];
  for (const dependent of plan.prior) {
    const [leaving, staying] = [unmakes.get(objectKey(dependent)), makeOf(dependent)];
    if (dependent.deposed && leaving && staying) {
      releases.push({ step: leaving, edge: 'needs', earlier: staying });
    }
    for (const dependency of ledger.dependenciesOf(dependent)) {
      const [unmake, make] = [unmakes.get(objectKey(dependency)), makeOf(dependency)];
      link(unmake, leaving);
      const removal = changeOf(unmake);
      if (unmake && removal && staying && !dependent.deposed) {
        if (removal.createFirst) link(unmake, staying);
        else if (removal.action === 'delete' && changeOf(staying)?.action === 'update') {
          const isInTheWay =
            wanted.size > 0 && likelyNames(dependency).some((name) => wanted.has(name));
          if (!isInTheWay) releases.push({ step: unmake, edge: 'needs', earlier: staying });
        }
      }
      const isAffected =
        changeOf(make)?.action === 'update' ||
        dependent.amends.includes(formatAddress(dependency.address));
      if (make && isAffected && leaving?.kind === 'unmake') {
        withdrawals.push({ step: make, edge: 'follows', earlier: leaving });
      }
    }
  }

  const { gates, clearings } = clearBeforeCreating([...makes.values()], [...unmakes.values()]);
  const steps = [...unmakes.values(), ...gates, ...makes.values()];
  for (const preferences of [releases, withdrawals, clearings]) prefer(steps, preferences);
  return steps;
}

function step(work: Work): Step {
  return { ...work, needs: [], follows: [] };
}

function changeOf(candidate: Step | undefined): Change | undefined {
  return candidate && candidate.kind !== 'join' ? candidate.change : undefined;
}

function link(later: Step | undefined, earlier: Step | undefined): void {
  if (later && earlier) later.needs.push(earlier);
}

function createdNames(plan: Plan): Set<string> {
  if (!plan.changes.some(({ action }) => action === 'delete')) return new Set();
  return new Set(
    plan.changes.flatMap(({ action, address, planned }) =>
      action === 'create' && planned ? likelyNames({ address, object: planned }) : [],
    ),
  );
}

const nameLike = /^(name|bucket|identifier|path|filename|\w+_(name|identifier))$/;

/** What may make two objects of a type one and the same: all their inputs, or one like a name. */
function likelyNames({ address, object }: Pick<StoredResource, 'address' | 'object'>): string[] {
  const names = Object.entries(object.inputs).filter(
    ([key, value]) => nameLike.test(key) && !isNull(value) && isKnown(value),
  );
  return [object.inputs, ...names].map((name) => address.type + canonicalText(name));
}

/** Names are unique within a type, so its deletions go before its creations where they can. */
function clearBeforeCreating(
  makes: readonly Step[],
  unmakes: readonly Step[],
): { gates: Step[]; clearings: Preference[] } {
  const gates = new Map<string, Step>();
  const clearings = unmakes.flatMap((earlier): Preference[] => {
    const change = changeOf(earlier);
    if (!change || change.action === 'forget' || change.createFirst) return [];
    const gate = gates.get(change.address.type) ?? step({ kind: 'join' });
    gates.set(change.address.type, gate);
    return [{ step: gate, edge: 'follows', earlier }];
  });
  for (const make of makes) {
    const change = changeOf(make);
    const creates = change?.action === 'create' || change?.action === 'replace';
    const gate = creates ? gates.get(change.address.type) : undefined;
    if (gate) make.follows.push(gate);
  }
  return { gates: [...gates.values()], clearings };
}

function prefer(steps: readonly Step[], preferences: readonly Preference[]): void {
  if (preferences.length === 0) return;
  const edges = new Map(steps.map((each) => [each, [...each.needs, ...each.follows]]));
  for (const { step: later, earlier } of preferences) edges.get(later)?.push(earlier);
  const knots = componentIndex(steps, (each) => edges.get(each) ?? []);
  for (const { step: later, edge, earlier } of preferences) {
    if (knots.get(later) !== knots.get(earlier)) later[edge].push(earlier);
  }
}
