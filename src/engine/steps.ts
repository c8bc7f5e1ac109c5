import { formatAddress, outermostNode } from '../model/address.js';
import { canonicalText } from '../model/equality.js';
import type { App } from '../model/fleet.js';
import { componentIndex, reachable } from '../model/graph.js';
import { Ledger } from '../model/ledger.js';
import { isEffective, type Change, type Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { isKnown, isNull } from '../model/secret.js';
import { emptyState, objectKey, type StoredResource } from '../model/state.js';
import { releaseFirst } from './releases.js';
import { step, type Step } from './step.js';

/** An ordering that is kept unless it would close a cycle. */
interface Preference {
  readonly step: Step;
  readonly edge: 'needs' | 'follows';
  readonly earlier: Step;
}

/** Turns a plan into a graph of steps. `docs/architecture.md` gives the reason for each ordering. */
export function deriveSteps(plan: Plan, desired: Desired, isReviewed = false): Step[] {
  const ledger = new Ledger({ ...emptyState, resources: plan.prior });
  const makes = new Map<string, Step>();
  // Every stored object has a step here, so that deletions keep their order across kept resources.
  const unmakes = new Map<string, Step>(
    plan.prior.map((stored) => [objectKey(stored), step({ kind: 'join' })]),
  );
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

  const { reviews, approvals } = reviewFirst(isReviewed ? [...makes.values()] : [], unmakes);
  const unlinks = releaseFirst(ledger, makes, unmakes);
  const wanted = createdNames(plan);
  const vacancies = [...makes.values()].flatMap((make) =>
    (changeOf(make)?.awaits ?? [])
      .flatMap((key) => unmakes.get(key) ?? [])
      .map((earlier): Preference => ({ step: make, edge: 'needs', earlier })),
  );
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
          const hasLetGo = unlinks.has(formatAddress(dependent.address));
          if (!isInTheWay && !hasLetGo)
            releases.push({ step: unmake, edge: 'needs', earlier: staying });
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
  const { joins, departures } = arriveBeforeLeaving(
    desired,
    [...makes.values()],
    [...unmakes.values()],
  );
  const teardowns = [...unlinks.values(), ...unmakes.values()];
  const steps = [...teardowns, ...gates, ...joins, ...reviews, ...makes.values()];
  for (const preferences of [vacancies, releases, departures, withdrawals, approvals]) {
    prefer(steps, preferences);
  }
  const spread = spreadApprovals(approvals, teardowns);
  for (const join of spread.joins) steps.push(join);
  prefer(steps, spread.waits);
  prefer(steps, clearings);
  return steps;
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

/** A change is reviewed once its dependencies are made, and before its replacement deletes anything. */
function reviewFirst(
  makes: readonly Step[],
  unmakes: ReadonlyMap<string, Step>,
): { reviews: Step[]; approvals: Preference[] } {
  const reviews: Step[] = [];
  const approvals: Preference[] = [];
  for (const make of makes) {
    const change = changeOf(make);
    if (!change?.isPartial || !isEffective(change)) continue;
    const review = step({ kind: 'review', change });
    for (const dependency of make.needs)
      if (dependency.kind === 'make') review.needs.push(dependency);
    make.needs.push(review);
    reviews.push(review);
    const unmake = change.action === 'replace' ? unmakes.get(change.prior?.key ?? '') : undefined;
    if (unmake) approvals.push({ step: unmake, edge: 'needs', earlier: review });
  }
  return { reviews, approvals };
}

/** What is deleted to make way for a replacement waits for its review too, if its own deletion does. */
function spreadApprovals(
  approvals: readonly Preference[],
  unmakes: readonly Step[],
): { joins: Step[]; waits: Preference[] } {
  const kept = approvals.filter(({ step: unmake, earlier }) => unmake.needs.includes(earlier));
  const isUnmake = new Set(unmakes);
  const inTheWay = (unmake: Step): Step[] => unmake.needs.filter((it) => isUnmake.has(it));
  const cleared = reachable(
    kept.map(({ step: unmake }) => unmake),
    inTheWay,
  );
  const joins = new Map([...cleared].map((unmake) => [unmake, step({ kind: 'join' })]));
  for (const { step: unmake, earlier } of kept) link(joins.get(unmake), earlier);
  for (const [unmake, join] of joins)
    for (const other of inTheWay(unmake)) link(joins.get(other), join);
  const waits = [...joins].map(([unmake, earlier]): Preference => ({
    step: unmake,
    edge: 'needs',
    earlier,
  }));
  return { joins: [...joins.values()], waits };
}

/** An app leaves a cluster after it has come to its new ones, and only if those it chose are up. */
function arriveBeforeLeaving(
  { apps }: Desired,
  makes: readonly Step[],
  unmakes: readonly Step[],
): { joins: Step[]; departures: Preference[] } {
  const joins = new Map<App, Step>();
  const departures = unmakes.flatMap((leaving): Preference[] => {
    const { address, reason } = changeOf(leaving) ?? {};
    const app =
      address?.instance.cluster !== undefined && apps.get(outermostNode(address.instance));
    if (!app || reason?.kind !== 'unplaced') return [];
    const earlier = joins.get(app) ?? step({ kind: 'join', isHandover: true });
    joins.set(app, earlier);
    return [{ step: leaving, edge: 'needs', earlier }];
  });
  for (const make of joins.size > 0 ? makes : []) {
    const change = changeOf(make);
    const { cluster = '' } = change?.address.instance ?? {};
    const app = change && apps.get(outermostNode(change.address.instance));
    const join = app && joins.get(app);
    if (app?.standIns.includes(cluster)) join?.needs.push(make);
    else if (change?.action === 'create') join?.follows.push(make);
  }
  return { joins: [...joins.values()], departures };
}

/** Names are unique within a type and cluster, so its deletions go before its creations where they can. */
function clearBeforeCreating(
  makes: readonly Step[],
  unmakes: readonly Step[],
): { gates: Step[]; clearings: Preference[] } {
  const gates = new Map<string, Step>();
  const keyOf = ({ address }: Change, cluster = ''): string => `${address.type} ${cluster}`;
  const clearings = unmakes.flatMap((earlier): Preference[] => {
    const change = changeOf(earlier);
    if (!change || change.action === 'forget' || change.createFirst) return [];
    const key = keyOf(change, change.address.instance.cluster);
    const gate = gates.get(key) ?? step({ kind: 'join' });
    gates.set(key, gate);
    return [{ step: gate, edge: 'follows', earlier }];
  });
  for (const make of makes) {
    const change = changeOf(make);
    if (change?.action !== 'create' && change?.action !== 'replace') continue;
    for (const cluster of new Set([undefined, change.address.instance.cluster])) {
      const gate = gates.get(keyOf(change, cluster));
      if (gate) make.follows.push(gate);
    }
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
