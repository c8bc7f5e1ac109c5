import { formatAddress } from '../model/address.js';
import { diagnosticsOf, type Diagnostic } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import { evaluate, type Scope } from '../model/evaluation.js';
import { appendTo } from '../model/graph.js';
import type { Ledger } from '../model/ledger.js';
import { isEffective, type Change, type Reason } from '../model/plan.js';
import type { Desired, Resource } from '../model/resource.js';
import { isKnown } from '../model/secret.js';
import type { StoredResource } from '../model/state.js';
import { unknown } from '../model/value.js';
import { blankChange } from './change.js';
import type { Connections } from './connections.js';
import { lookUp, preview, propose, type Case } from './proposal.js';
import type { Refresher } from './refresh.js';
import { about, subjectOf, type Run } from './run.js';
import { scopeOver, type Readable } from './scope.js';
import { concealsMore } from './secrecy.js';
import type { Selection } from './selection.js';
import { walk } from './walk.js';

/** What the parts of one plan share. */
export interface Planning {
  readonly run: Run;
  readonly desired: Desired;
  readonly ledger: Ledger;
  readonly selection: Selection;
  readonly connections: Connections;
  readonly refresher: Refresher;
  readonly problems: Diagnostic[];
}

/** Decides the change of each declared resource, after those of its dependencies. */
export class DeclaredPlanner {
  /** By address, as is `deferred`. */
  readonly changes = new Map<string, Change>();
  readonly deferred = new Map<string, string>();
  /** Reads values as they will be after apply. */
  scope: Scope;
  readonly #planning: Planning;
  readonly #amenders = new Map<string, string[]>();
  /** The resources that a dependent's replacement replaces, with that dependent. */
  readonly #dragged = new Map<string, string>();

  constructor(planning: Planning) {
    this.#planning = planning;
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
    while (this.#planning.problems.length === 0 && this.#dragDependencies());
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
    this.deferred.clear();
    this.scope = this.#newScope();
    const { run, desired, selection, problems } = this.#planning;
    const covered = [...desired.resources].filter(([address]) => selection.covered.has(address));
    await walk({
      vertices: covered.map(([, resource]) => resource),
      needs: ({ dependencies }) =>
        dependencies.flatMap((name) => desired.resources.get(name) ?? []),
      limit: run.parallelism,
      stop: run.stop,
      // A resource that fails reads as unknown, so that its dependents' mistakes are found too.
      visit: async (resource) => {
        await this.#plan(resource).catch((thrown: unknown) => {
          problems.push(...diagnosticsOf(thrown).map((found) => about(resource, found)));
        });
        return true;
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
    const subject = subjectOf(run, resource);
    const link = connections.declared(resource.connection, this.scope);
    const given = evaluate(resource.inputs, this.scope);
    run.redactor.learn(given);
    const inputs = await link.driver.validate(subject, given, resource.lifecycle.ignoreChanges);
    run.redactor.learn(inputs);

    const stored = ledger.current(subject.address);
    const awaited = resource.dependencies.find((address) => this.deferred.has(address));
    if (awaited !== undefined) {
      this.deferred.set(subject.address, `it depends on ${awaited}`);
    } else if (subject.mode === 'managed' && stored && !link.isKnown) {
      this.deferred.set(subject.address, "its provider's settings are not known yet");
    } else {
      const it = { resource, subject, link, inputs };
      const change = await (subject.mode === 'data' ? this.#lookUp(it) : this.#manage(it, stored));
      run.redactor.learn(change.planned?.value ?? null);
      this.changes.set(subject.address, {
        ...change,
        protect: resource.lifecycle.protect ?? false,
      });
    }
  }

  /** A look-up waits for apply if anything that it depends on is about to change. */
  async #lookUp(it: Case): Promise<Change> {
    const { resource, subject, link, inputs } = it;
    const blank = blankChange(resource.address, resource.connection.driver, null);
    const isPending = (address: string): boolean => this.changes.get(address)?.action !== 'no-op';
    if (!isKnown(inputs) || !link.isKnown || resource.dependencies.some(isPending)) {
      const kind = isKnown(inputs) ? 'dependency-pending' : 'inputs-unknown';
      return { ...blank, action: 'read', reason: { kind }, planned: preview(it), previewed: true };
    }
    const sources = resource.dependencies.map((address) => this.#readable(address).value);
    const object = await lookUp(it, sources);
    const stored = this.#planning.ledger.current(subject.address);
    if (stored) this.#planning.ledger.put({ ...stored, object });
    return { ...blank, planned: object };
  }

  async #manage(it: Case, stored: StoredResource | undefined): Promise<Change> {
    const { resource, link } = it;
    const refreshed = stored && (await this.#planning.refresher.refresh(stored, link, resource));
    const prior = refreshed?.prior ?? null;
    const blank = blankChange(resource.address, resource.connection.driver, prior);
    if (!link.isKnown) return { ...blank, action: 'create', planned: preview(it), previewed: true };
    if (!prior) return { ...blank, action: 'create', planned: (await propose(it, null)).object };

    const relocatedBy = refreshed?.relocatedBy ?? [];
    const canCompare = relocatedBy.length === 0 && !prior.tainted;
    const update = canCompare ? await propose(it, prior.object) : undefined;
    const replacePaths = update?.replacePaths ?? [];
    const reason = this.#whyReplace(resource, prior, relocatedBy, replacePaths.length > 0);
    if (reason || !update) {
      const planned = (await propose(it, null)).object;
      return { ...blank, action: 'replace', reason, replacePaths, planned };
    }
    const [before, after] = [prior.object.value, update.object.value];
    if (!sameValue(before, after) || concealsMore(after, before)) {
      return { ...blank, action: 'update', planned: update.object };
    }
    return { ...blank, planned: { ...prior.object, inputs: update.object.inputs } };
  }

  #whyReplace(
    resource: Resource,
    prior: StoredResource,
    relocatedBy: readonly string[],
    cannotUpdate: boolean,
  ): Reason | null {
    const { ledger, selection } = this.#planning;
    if (prior.tainted) return { kind: 'tainted' };
    if (relocatedBy.length > 0) return { kind: 'relocated', settings: relocatedBy };
    if (selection.replaced.has(formatAddress(resource.address))) return { kind: 'requested' };
    const dragger = this.#dragged.get(formatAddress(resource.address));
    const trigger =
      dragger ??
      resource.replaceWith.find((address) => {
        const born = prior.dependencies[address];
        if (born === undefined || !this.changes.has(address)) return false;
        if (this.changes.get(address)?.address.mode === 'data') return false;
        return (
          this.changes.get(address)?.action === 'replace' || ledger.current(address)?.born !== born
        );
      });
    if (trigger !== undefined) return { kind: 'replaced-with', address: trigger };
    return cannotUpdate ? { kind: 'cannot-update' } : null;
  }
}
