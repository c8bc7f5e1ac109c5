import { formatAddress } from '../model/address.js';
import { error, failure, type Diagnostic } from '../model/diagnostic.js';
import type { ResourceObject } from '../model/driver.js';
import { sameExpression, sameValue } from '../model/equality.js';
import { evaluate, type Scope } from '../model/evaluation.js';
import { formatPath, type Path } from '../model/path.js';
import type { Change } from '../model/plan.js';
import type { Desired, Resource } from '../model/resource.js';
import { objectKey, recordEntry, type StoredResource } from '../model/state.js';
import type { Journal } from '../model/store.js';
import { mapOf } from '../model/value.js';
import { isOwned } from './claims.js';
import type { Connections, Link } from './connections.js';
import { lookUp, propose } from './proposal.js';
import { subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { perform, waitContext } from './side-effect.js';
import { pinned } from './teardown.js';

/** Carries out single steps. Each method returns its diagnostics or throws them. */
export class Executor {
  readonly scope: Scope;
  readonly #run: Run;
  readonly #connections: Connections;
  readonly #journal: Journal;
  readonly #desired: Desired;

  constructor(run: Run, connections: Connections, journal: Journal, desired: Desired) {
    this.#run = run;
    this.#connections = connections;
    this.#journal = journal;
    this.#desired = desired;
    this.scope = storedScope(run, journal.ledger);
  }

  async make(change: Change, idle: () => void): Promise<readonly Diagnostic[]> {
    const resource = this.#desired.resources.get(formatAddress(change.address));
    if (!resource || !change.planned) throw new Error('The plan does not match its blueprint.');
    const subject = subjectOf(this.#run, resource);
    const link = this.#connections.declared(resource.connection, this.scope);
    const isNew = change.action === 'create' || change.action === 'replace';
    const prior = isNew ? undefined : this.#journal.ledger.current(subject.address);
    const recordOf = (object: ResourceObject): StoredResource =>
      this.#record(resource, link, prior, object);
    if (change.action === 'no-op') return this.#keep(recordOf(change.planned));

    const holder = change.awaits.flatMap((key) => this.#journal.ledger.find(key) ?? [])[0];
    if (holder) {
      const message = `${formatAddress(holder.address)} still has its name. It was left alone.`;
      return [
        error('name-taken', message, {
          hint: 'Free the name in one apply, and take it in the next.',
        }),
      ];
    }
    const given = evaluate(resource.inputs, this.scope);
    this.#run.redactor.learn(given);
    const inputs = await link.driver.validate(subject, given, resource.lifecycle.ignoreChanges);
    if (change.action === 'read') {
      const sources = resource.dependencies.map(
        (address) => this.#journal.ledger.current(address)?.object.value ?? null,
      );
      return this.#keep(recordOf(await lookUp({ resource, subject, link, inputs }, sources)));
    }

    // The values that were unknown are known now, so the driver plans again, and is held to its word.
    const before = prior?.object ?? null;
    const { object, replacePaths } = await propose(
      { resource, subject, link, inputs },
      before,
      change.awaits.length > 0,
    );
    if (prior && replacePaths.length > 0) {
      return [
        departure('The plan showed an update, but it must now be replaced for', replacePaths),
      ];
    }
    const broken = change.previewed
      ? []
      : link.driver.brokenPromises(subject, change.planned.value, object.value);
    if (broken.length > 0) return [departure('It would now differ from the plan in', broken)];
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

  async unmake(change: Change, idle: () => void): Promise<readonly Diagnostic[]> {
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

  /** Waits for a resource to be ready, where its driver can tell. */
  async awaitReady(change: Change, timeout: number, idle: () => void): Promise<void> {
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
      late: pinned(resource.late, this.scope),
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

function departure(lead: string, paths: readonly Path[]): Diagnostic {
  return error('plan-broken', `${lead} ${paths.map(formatPath).join(', ')}. It was left alone.`, {
    path: paths[0] ?? [],
    hint: 'Plan again, to see the change as it is now.',
  });
}
