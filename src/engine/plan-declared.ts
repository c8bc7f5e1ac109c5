import { formatAddress, type ResourceAddress } from '../model/address.js';
import { diagnosticsOf, failure, messageOf, TopoplanError, warning } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import type { Scope } from '../model/evaluation.js';
import { appendTo, reachable } from '../model/graph.js';
import { isEffective, type Change } from '../model/plan.js';
import type { Resource } from '../model/resource.js';
import { isKnown } from '../model/secret.js';
import type { StoredResource } from '../model/state.js';
import { unknown } from '../model/value.js';
import type { Link } from './connections.js';
import { holdIfOnlyEdited, underFocus } from './holding.js';
import { planLookUp, planManaged, type Upstream } from './plan-resource.js';
import { defer, noteSetback, type Planning } from './planning.js';
import { inputsOf, type Case } from './proposal.js';
import { isWrittenBy } from './refresh.js';
import { driverOf, laneOf, subjectOf } from './run.js';
import { scopeOver, type Readable } from './scope.js';
import { clusterIsUnreachable } from './unreachable.js';
import { walk } from './walk.js';

/** Decides the change of each declared resource, after those of its dependencies. */
export class DeclaredPlanner {
  /** By address. */
  readonly changes = new Map<string, Change>();
  /** Reads values as they will be after apply. */
  scope: Scope;
  readonly #planning: Planning;
  readonly #upstream: Upstream;
  readonly #amenders = new Map<string, string[]>();
  readonly #dragged = new Map<string, string>();
  /** For a resource, one that it waits for or is, and whose creation may bring a cluster about. */
  readonly #makers = new Map<string, string>();
  /** The resources that wait for an unreachable cluster, though their own driver does not use it. */
  readonly #held = new Set<string>();
  /** The ids of the clusters on whose servers state has something. */
  readonly #reached: ReadonlySet<string | undefined>;

  constructor(planning: Planning) {
    this.#planning = planning;
    this.#upstream = { planning, changes: this.changes, dragged: this.#dragged };
    this.#reached = new Set(
      planning.ledger.resources
        .filter(({ connection }) => driverOf(planning.run, connection.driver).isPerCluster)
        .flatMap(({ address }) => address.instance.cluster ?? []),
    );
    this.scope = this.#newScope();
    for (const { address, amends } of [
      ...planning.desired.resources.values(),
      ...planning.ledger.resources,
    ]) {
      for (const target of amends) appendTo(this.#amenders, target, formatAddress(address));
    }
  }

  /** A replacement that takes a dependency with it changes what is known, so all is decided again. */
  async planAll(): Promise<void> {
    do await this.#planOnce();
    while (
      this.#planning.problems.length === 0 &&
      (this.#dragDependencies() || this.#holdClusters())
    );
    await this.#stakeLeftOut();
  }

  /**
   * Tells whether any further change must wait because its cluster is unreachable. What the
   * cluster's own objects depend on need not, as it may be what brings the cluster back.
   */
  #holdClusters(): boolean {
    const { run, desired, unreachable } = this.#planning;
    const isDown = ({ instance }: ResourceAddress): boolean =>
      unreachable.has(instance.cluster ?? '');
    const served = [...desired.resources].filter(
      ([, { address, connection }]) =>
        isDown(address) && driverOf(run, connection.driver).isPerCluster,
    );
    const upstream = reachable(
      served.map(([key]) => key),
      (key) => desired.resources.get(key)?.dependencies ?? [],
    );
    const before = this.#held.size;
    for (const [key, change] of this.changes) {
      if (isDown(change.address) && isEffective(change) && !upstream.has(key)) this.#held.add(key);
    }
    return this.#held.size > before;
  }

  /** A resource that this plan leaves out may still be the object that it would delete. */
  async #stakeLeftOut(): Promise<void> {
    const { run, desired, selection, connections, claims } = this.#planning;
    const leftOut = [...desired.resources].filter(([key]) => !selection.covered.has(key));
    if (leftOut.length === 0 || !claims.hasOrphans) return;
    for (const [, resource] of leftOut) {
      if (!driverOf(run, resource.connection.driver).naming) continue;
      try {
        const subject = subjectOf(run, resource);
        const link = connections.declared(resource.connection, this.scope);
        this.#stake({ resource, subject, link, inputs: await inputsOf(run, resource, this.scope) });
      } catch (thrown) {
        // Its mistakes are for the plan that covers it.
        if (!(thrown instanceof TopoplanError)) throw thrown;
      }
    }
  }

  /** The stored objects that have its name, or undefined if it turns out to be one that has moved. */
  #stake(it: Case): readonly StoredResource[] | undefined {
    const { ledger, claims } = this.#planning;
    const holders = it.link.isKnown ? claims.stake(it) : [];
    const hasMoved =
      !ledger.current(it.subject.address) && claims.takeOver(it.resource.address, holders);
    return hasMoved ? undefined : holders;
  }

  /** Tells whether any further resource must be replaced because one that comes after it is. */
  #dragDependencies(): boolean {
    const { desired, refresher } = this.#planning;
    const gone = new Set(
      [...refresher.drift.values()]
        .filter(({ after }) => !after)
        .map(({ address }) => formatAddress(address)),
    );
    const isRemade = (address: string): boolean =>
      this.changes.get(address)?.action === 'replace' || gone.has(address);
    const before = this.#dragged.size;
    for (const [address, { action }] of this.changes) {
      if (action !== 'no-op' && action !== 'update') continue;
      const { replaceWith = [], dependencies = [] } = desired.resources.get(address) ?? {};
      const trigger = replaceWith.find((other) => isRemade(other) && !dependencies.includes(other));
      if (trigger !== undefined) this.#dragged.set(address, trigger);
    }
    return this.#dragged.size > before;
  }

  async #planOnce(): Promise<void> {
    this.changes.clear();
    this.#planning.deferred.clear();
    this.scope = this.#newScope();
    const { run, desired, selection } = this.#planning;
    const covered = [...desired.resources].filter(([address]) => selection.covered.has(address));
    await walk({
      vertices: covered.map(([, resource]) => resource),
      needs: ({ dependencies }) =>
        dependencies.flatMap((name) => desired.resources.get(name) ?? []),
      lane: ({ connection, address }) => laneOf(run, connection.driver, address),
      stop: run.stop,
      progress: {
        open: run.openGauge,
        title: 'Planning',
        label: (it) => formatAddress(it.address),
      },
      // A resource that fails reads as unknown, so that its dependents' mistakes are found too.
      visit: async (resource) => {
        await this.#plan(resource).catch((thrown: unknown) =>
          noteSetback(this.#planning, resource, thrown),
        );
        return 'done' as const;
      },
    });
  }

  #newScope(): Scope {
    return scopeOver(this.#planning.run, (address) => this.#readable(address));
  }

  #readable(address: string): Readable {
    const change = this.changes.get(address);
    const survives = change?.action === 'no-op' || change?.action === 'update';
    const { ledger, desired, selection } = this.#planning;
    const willRun = (amender: string): boolean => {
      if (!desired.resources.has(amender)) return selection.covered.has(amender);
      const theirs = this.changes.get(amender);
      return theirs !== undefined && isEffective(theirs);
    };
    return {
      value: change?.planned?.value ?? unknown,
      amendments: survives ? (ledger.current(address)?.amendments ?? []) : [],
      awaitsAmendment: this.#amenders.get(address)?.some(willRun) ?? false,
    };
  }

  async #plan(resource: Resource): Promise<void> {
    const { run, ledger, connections } = this.#planning;
    const { connection, dependencies } = resource;
    const subject = subjectOf(run, resource);
    const driver = driverOf(run, connection.driver);
    const fate = underFocus(this.#planning, this.changes, resource);
    if (typeof fate === 'object') this.changes.set(subject.address, fate);
    if (fate !== 'plan') return;
    const stored = ledger.current(subject.address);
    const accepted =
      stored && driver.isRepeatable && isWrittenBy(driver, stored)
        ? stored.object.inputs
        : undefined;
    const inputs = await inputsOf(run, resource, this.scope, accepted);

    const decide = (link: Link) => this.#decide({ resource, subject, link, inputs });
    const maker = dependencies.flatMap((address) => this.#makers.get(address) ?? [])[0];
    if (maker !== undefined) this.#makers.set(subject.address, maker);
    try {
      await decide(connections.declared(connection, this.scope));
    } catch (thrown) {
      const isAbsent = diagnosticsOf(thrown).every(({ code }) => driver.absences?.includes(code));
      if (!isAbsent) throw thrown;
      const isNew = !ledger.current(subject.address);
      if (!isNew || maker === undefined) {
        // A cluster that has been reached before, and whose kubeconfig is gone, must not stop the rest.
        const wasReached = this.#reached.has(resource.address.instance.cluster);
        throw wasReached ? failure('unreachable', messageOf(thrown)) : thrown;
      }
      const message = `${messageOf(thrown)} It is tried again once ${maker} has been created.`;
      run.emit({ kind: 'diagnostic', diagnostic: warning('not-there-yet', message) });
      await decide(connections.postponed(connection, this.scope));
    }
    const action = this.changes.get(subject.address)?.action;
    // Whatever is to be applied is checked in full, and its warnings are shown.
    if (accepted && action !== 'no-op' && sameValue(inputs, accepted)) {
      await inputsOf(run, resource, this.scope);
    }
    const mayMakePlace = !driver.isPerCluster && (action === 'create' || action === 'replace');
    if (mayMakePlace) this.#makers.set(subject.address, subject.address);
  }

  async #decide(it: Case): Promise<void> {
    const { run, ledger, deferred, identities } = this.#planning;
    const { resource, subject, link } = it;
    const stored = ledger.current(subject.address);
    const awaited = resource.dependencies.find((address) => deferred.has(address));
    // After a move, all is planned again.
    const holders = this.#stake(it);
    if (!holders) return;
    identities.set(subject.address, link.stored.identity);
    if (this.#held.has(subject.address)) {
      defer(this.#planning, resource.address, clusterIsUnreachable);
    } else if (awaited !== undefined) {
      defer(this.#planning, resource.address, `it depends on ${awaited}`);
    } else if (subject.mode === 'managed' && stored && !link.isKnown) {
      defer(this.#planning, resource.address, "its provider's settings are not known yet");
    } else if (stored && link.driver.needsKnownInputs && !isKnown(it.inputs)) {
      defer(this.#planning, resource.address, 'its inputs are not known yet');
    } else {
      const change = await (subject.mode === 'data'
        ? planLookUp(this.#upstream, it)
        : planManaged(this.#upstream, it, holders));
      run.redactor.learn(change.planned?.value ?? null);
      const protect = resource.lifecycle.protect ?? false;
      const isPartial = !link.isKnown || !isKnown(it.inputs);
      const held = holdIfOnlyEdited(this.#planning, this.changes, it, change);
      const decided = held ?? { ...change, protect, isPartial };
      this.changes.set(subject.address, decided);
      this.#planning.onChange?.(decided);
    }
  }
}
