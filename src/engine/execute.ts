import { formatAddress } from '../model/address.js';
import { error, failure, type Diagnostic } from '../model/diagnostic.js';
import type { ResourceObject } from '../model/driver.js';
import { sameExpression, sameValue } from '../model/equality.js';
import type { Scope } from '../model/evaluation.js';
import { formatPath, type Path } from '../model/path.js';
import type { Change } from '../model/plan.js';
import type { Desired, Resource } from '../model/resource.js';
import { objectKey, recordEntry, type StoredResource } from '../model/state.js';
import type { Journal } from '../model/store.js';
import { mapOf, type ValueMap } from '../model/value.js';
import { withChildren } from './children.js';
import { isOwned } from './claims.js';
import type { Connections, Link } from './connections.js';
import { inputsOf, lookUp, preview, propose, type Case } from './proposal.js';
import type { Reviewer } from './review.js';
import { subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { perform, waitContext } from './side-effect.js';
import { pinned } from './teardown.js';
import type { Idle } from './walk.js';

/** Carries out single steps. Each method returns its diagnostics or throws them. */
export class Executor {
  readonly scope: Scope;
  readonly #run: Run;
  readonly #connections: Connections;
  readonly #journal: Journal;
  readonly #desired: Desired;
  /** The changes that need not be planned again. */
  readonly #standing: ReadonlySet<Change>;
  readonly #reviewer: Reviewer | undefined;
  /** The value in which policy has last seen each change that it has looked at again. */
  readonly #reviewed = new Map<Change, ValueMap>();

  constructor(
    run: Run,
    connections: Connections,
    journal: Journal,
    desired: Desired,
    reviewer: Reviewer | undefined,
    standing: ReadonlySet<Change>,
  ) {
    this.#standing = standing;
    this.#run = run;
    this.#connections = connections;
    this.#journal = journal;
    this.#desired = desired;
    this.#reviewer = reviewer;
    this.scope = storedScope(run, journal.ledger);
  }

  /** Has policy look at a change now that its inputs are known. It changes nothing. */
  async review(change: Change, idle: Idle): Promise<readonly Diagnostic[]> {
    const it = await this.#caseOf(change);
    const object = change.action === 'read' ? preview(it) : await this.#replan(change, it);
    idle();
    return this.#approve(change, object);
  }

  /** Tells policy what a change has made. */
  announce(change: Change): void {
    if (!this.#reviewer || change.action === 'no-op') return;
    const planned = this.#journal.ledger.current(formatAddress(change.address))?.object;
    if (planned) this.#reviewer.learn(withChildren(this.#run, { ...change, planned }));
  }

  async make(change: Change, idle: Idle): Promise<readonly Diagnostic[]> {
    if (change.isHeld) return [];
    const resource = this.#resourceOf(change);
    const link = this.#connections.declared(resource.connection, this.scope);
    const prior = this.#priorOf(change);
    const recordOf = (object: ResourceObject): StoredResource =>
      prior && resource.isErrand
        ? { ...prior, object }
        : this.#record(resource, link, prior, object);
    if (change.action === 'no-op' && change.planned) return this.#keep(recordOf(change.planned));

    const holder = change.awaits.flatMap((key) => this.#journal.ledger.find(key) ?? [])[0];
    if (holder) {
      const message = `${formatAddress(holder.address)} still has its name. It was left alone.`;
      return [
        error('name-taken', message, {
          hint: 'Free the name in one apply, and take it in the next.',
        }),
      ];
    }
    const it = await this.#caseOf(change);
    const { subject, inputs } = it;
    if (change.action === 'read') {
      const sources = resource.dependencies.map(
        (address) => this.#journal.ledger.current(address)?.object.value ?? null,
      );
      return this.#keep(recordOf(await lookUp(it, sources)));
    }

    const before = prior?.object ?? null;
    const object = await this.#replan(change, it);
    const denials = await this.#approve(change, object);
    if (denials.length > 0) return denials;
    if (before && sameValue(before.value, object.value)) {
      return this.#keep(recordOf({ ...before, inputs: object.inputs, value: object.value }));
    }

    const record = recordOf(object);
    const ignoreChanges = prior ? resource.lifecycle.ignoreChanges : [];
    const planned = { prior: before, inputs, ignoreChanges, object };
    const request = { prior: before, planned, late: resource.late };
    const operation = prior ? 'update' : 'create';
    return perform(this.#run, this.#journal, { operation, subject, link, request, record, idle });
  }

  async unmake(change: Change, idle: Idle): Promise<readonly Diagnostic[]> {
    const { ledger } = this.#journal;
    const stored = change.prior && ledger.find(change.prior.key);
    if (!stored) throw failure('missing-resource', 'It is no longer in state.');
    if (change.action === 'forget' || !isOwned(this.#run, stored)) {
      await this.#journal.append(recordEntry({ remove: [objectKey(stored)] }));
      return [];
    }
    const resource = this.#desired.resources.get(formatAddress(change.address));
    return perform(this.#run, this.#journal, {
      operation: 'delete',
      subject: subjectOf(this.#run, resource ?? stored),
      link: this.#connections.stored(stored.connection, storedScope(this.#run, ledger, stored)),
      request: {
        prior: stored.object,
        planned: null,
        late: stored.late,
      },
      record: stored,
      idle,
    });
  }

  /** Has an object let go of the dependencies that it is to lose. */
  async release(change: Change, idle: Idle): Promise<readonly Diagnostic[]> {
    const { ledger } = this.#journal;
    const stored = ledger.current(formatAddress(change.address));
    if (!stored || !change.planned) throw failure('missing-resource', 'It is no longer in state.');
    return perform(this.#run, this.#journal, {
      operation: 'update',
      subject: subjectOf(this.#run, this.#resourceOf(change)),
      link: this.#connections.stored(stored.connection, storedScope(this.#run, ledger, stored)),
      request: {
        prior: stored.object,
        planned: null,
        successor: change.planned,
        late: stored.late,
      },
      record: stored,
      idle,
    });
  }

  /** Waits for a resource to be ready, where its driver can tell. */
  async awaitReady(change: Change, timeout: number, idle: Idle): Promise<void> {
    const { ledger } = this.#journal;
    const stored = ledger.current(formatAddress(change.address));
    if (!stored || stored.address.mode === 'data') return;
    const subject = subjectOf(this.#run, stored);
    const link = this.#connections.stored(
      stored.connection,
      storedScope(this.#run, ledger, stored),
    );
    const context = waitContext(this.#run, subject, idle);
    await (await link.open()).awaitReady?.(subject, stored.object, timeout, context);
  }

  #resourceOf({ address }: Change): Resource {
    const resource = this.#desired.resources.get(formatAddress(address));
    if (!resource) throw new Error('The plan does not match its blueprint.');
    return resource;
  }

  #priorOf({ action, address }: Change): StoredResource | undefined {
    const isNew = action === 'create' || action === 'replace';
    return isNew ? undefined : this.#journal.ledger.current(formatAddress(address));
  }

  async #caseOf(change: Change): Promise<Case> {
    const resource = this.#resourceOf(change);
    const subject = subjectOf(this.#run, resource);
    const link = this.#connections.declared(resource.connection, this.scope);
    const accepted = change.isPartial || change.previewed ? undefined : change.planned?.inputs;
    const inputs = await inputsOf(this.#run, resource, this.scope, accepted);
    return { resource, subject, link, inputs };
  }

  /** Where more is known now, or may have changed, the driver plans again, and is held to its word. */
  async #replan(change: Change, it: Case): Promise<ResourceObject> {
    const { planned } = change;
    const stands = planned && it.link.driver.isRepeatable && this.#standing.has(change);
    if (stands && sameExpression(it.inputs, planned.inputs)) return planned;
    const prior = this.#priorOf(change)?.object ?? null;
    const { object, replacePaths } = await propose(it, prior, change.awaits.length > 0);
    if (prior && replacePaths.length > 0) {
      throw departure('The plan showed an update, but it must now be replaced for', replacePaths);
    }
    const promised = change.previewed ? undefined : planned?.value;
    const broken = promised
      ? it.link.driver.brokenPromises(it.subject, promised, object.value)
      : [];
    if (broken.length > 0) throw departure('It would now differ from the plan in', broken);
    return object;
  }

  /** Nothing is applied in a form that policy has not seen. */
  async #approve(change: Change, planned: ResourceObject): Promise<readonly Diagnostic[]> {
    // A preview may show the whole value, but not where the resource will live.
    const first = change.previewed ? null : change.planned?.value;
    const seen = this.#reviewed.get(change) ?? first ?? null;
    if (!this.#reviewer || sameValue(seen, planned.value)) return [];
    this.#reviewed.set(change, planned.value);
    this.#run.redactor.learn(planned.value);
    return this.#reviewer.review(withChildren(this.#run, { ...change, planned }));
  }

  /** Stores a record that needed no side effect, unless state has it already. */
  async #keep(record: StoredResource): Promise<readonly Diagnostic[]> {
    this.#run.redactor.learn(record.object.value);
    if (!sameExpression(record, this.#journal.ledger.find(objectKey(record)))) {
      await this.#journal.append(recordEntry({ put: [record] }));
    }
    return [];
  }

  #record(
    resource: Resource,
    link: Link,
    prior: StoredResource | undefined,
    object: ResourceObject,
  ): StoredResource {
    const { ledger, revision } = this.#journal;
    return {
      address: resource.address,
      born: prior?.born ?? revision,
      connection: link.stored,
      object,
      late: pinned(link.driver.teardown?.trim?.(resource.late) ?? resource.late, this.scope),
      dependencies: mapOf(
        resource.dependencies.map((address) => [address, ledger.current(address)?.born ?? 0]),
      ),
      amends: resource.amends,
      amendments: prior?.amendments ?? [],
      protect: resource.lifecycle.protect ?? false,
      deposed: false,
      tainted: false,
      deleteFailed: false,
    };
  }
}

function departure(lead: string, paths: readonly Path[]): Error {
  return failure('plan-broken', `${lead} ${paths.map(formatPath).join(', ')}. It was left alone.`, {
    path: paths[0] ?? [],
    hint: 'Plan again, to see the change as it is now.',
  });
}
