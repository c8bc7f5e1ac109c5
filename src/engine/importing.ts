import { formatAddress, namesOf } from '../model/address.js';
import { diagnosticsOf, failure, TopoplanError } from '../model/diagnostic.js';
import type { ResourceObject } from '../model/driver.js';
import { evaluate } from '../model/evaluation.js';
import { Ledger } from '../model/ledger.js';
import type { Desired, Resource } from '../model/resource.js';
import { holdsSecret } from '../model/secret.js';
import type { State, StoredResource } from '../model/state.js';
import { mapOf } from '../model/value.js';
import { isOwned } from './claims.js';
import type { Connections } from './connections.js';
import { requireUnclaimed } from './likeness.js';
import { applyMoves } from './moves.js';
import { lookUp, propose, type Case } from './proposal.js';
import { about, subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { concealEchoes, concealNewSecrets, keepSecrets } from './secrecy.js';
import { requireMatches } from './selection.js';
import { pinned } from './teardown.js';

/** The one resource of the blueprint that an address, or a node's name, means. */
export function resourceToImport(desired: Desired, name: string): Resource {
  const all = [...desired.resources.values()];
  requireMatches(
    [name],
    all.map(({ address }) => address),
  );
  const named = all.filter(({ address }) => namesOf(address).includes(name));
  const exact = desired.resources.get(name);
  const [only, ...others] = (exact ? [exact] : named).filter((it) => it.address.mode === 'managed');
  if (!only) throw failure('invalid-import', `${name} is only looked up, and needs no import.`);
  if (others.length === 0) return only;
  throw failure('invalid-import', `"${name}" is ${others.length + 1} resources.`, {
    hint: `Give the address of one, such as ${formatAddress(only.address)}.`,
  });
}

/** Reads an object that exists as a declared resource. It changes nothing. */
export class Importer {
  readonly #run: Run;
  readonly #connections: Connections;
  readonly #desired: Desired;
  /** State, with the look-ups that it has made. */
  readonly ledger: Ledger;
  readonly #revision: number;
  readonly #lookedUp: StoredResource[] = [];

  /** `revision` is the one that will hold the records. */
  constructor(
    run: Run,
    connections: Connections,
    desired: Desired,
    state: State,
    revision: number,
  ) {
    this.#run = run;
    this.#connections = connections;
    this.#desired = desired;
    this.ledger = new Ledger(state);
    this.#revision = revision;
  }

  /** Its record, after those of the look-ups that it needs and state lacks. */
  async records(resource: Resource, id: string): Promise<StoredResource[]> {
    try {
      return await this.#import(resource, id);
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      throw new TopoplanError(diagnosticsOf(thrown).map((found) => about(resource, found)));
    }
  }

  async #import(resource: Resource, id: string): Promise<StoredResource[]> {
    this.#requireUnmoved(resource);
    const held = this.ledger.current(formatAddress(resource.address));
    if (held && isOwned(this.#run, held)) throw alreadyThere();
    const it = await this.caseOf(resource);
    const { subject, link } = it;
    const imported = await (await link.open()).import(subject, id);
    const found = this.recordOf(it, keepSecrets(imported, held?.object ?? null, 'always'));
    const claimOf = ({ connection, object }: StoredResource): string | undefined =>
      link.driver.naming?.claim(connection.identity, subject.type, object.inputs);
    const record = { ...found, ...(held && { born: held.born }) };
    if (held && claimOf(held) !== claimOf(record)) throw alreadyThere();
    await requireUnclaimed(this.#run, link, this.ledger, record);
    const { object: planned } = await propose(it, record.object);
    return [...this.#lookedUp, concealedLike(record, planned)];
  }

  #requireUnmoved({ address, dependencies }: Resource): void {
    const concerned = new Set([formatAddress(address), ...dependencies]);
    const { moves } = applyMoves(this.ledger.resources, this.#desired, new Map());
    const move = moves.find(({ from, to }) => concerned.has(from) || concerned.has(to));
    if (!move) return;
    throw failure('invalid-import', `The next apply moves ${move.from} to ${move.to}.`, {
      hint: 'Apply that first, or move it with "topoplan state mv".',
    });
  }

  /** Throws unless the ledger has all that it depends on, but for look-ups. */
  async caseOf(resource: Resource): Promise<Case> {
    for (const address of resource.dependencies) await this.#provide(address);
    const [scope, subject] = [storedScope(this.#run, this.ledger), subjectOf(this.#run, resource)];
    const link = this.#connections.declared(resource.connection, scope);
    const given = evaluate(resource.inputs, scope);
    this.#run.redactor.learn(given);
    const inputs = await link.driver.validate(subject, given, resource.lifecycle.ignoreChanges);
    this.#run.redactor.learn(inputs);
    return { resource, subject, link, inputs };
  }

  async #provide(address: string): Promise<void> {
    if (this.ledger.current(address)) return;
    const resource = this.#desired.resources.get(address);
    if (resource?.address.mode !== 'data') {
      throw failure('missing-dependency', `It depends on ${address}, which is not in state.`, {
        hint: 'Import that first, or create it with "topoplan apply --target".',
      });
    }
    const it = await this.caseOf(resource);
    const record = this.recordOf(it, await this.lookUp(it));
    this.ledger.put(record);
    this.#lookedUp.push(record);
  }

  lookUp(it: Case): Promise<ResourceObject> {
    const sources = it.resource.dependencies.map(
      (at) => this.ledger.current(at)?.object.value ?? null,
    );
    return lookUp(it, sources);
  }

  /** The record of an object that has just been read. */
  recordOf({ resource, link, inputs }: Case, read: ResourceObject): StoredResource {
    const object = concealEchoes(read, inputs, link.settings);
    this.#run.redactor.learn(object.value);
    const late = link.driver.teardown?.trim?.(resource.late) ?? resource.late;
    const bornOf = (address: string): number => this.ledger.current(address)?.born ?? 0;
    return {
      address: resource.address,
      born: this.#revision,
      connection: link.stored,
      object,
      late: pinned(late, storedScope(this.#run, this.ledger)),
      dependencies: mapOf(resource.dependencies.map((address) => [address, bornOf(address)])),
      amends: resource.amends,
      amendments: [],
      protect: resource.lifecycle.protect ?? false,
      deposed: false,
      tainted: false,
      deleteFailed: false,
    };
  }
}

/** What the blueprint keeps secret is so in the object too, whatever its value there. */
export function concealedLike(record: StoredResource, planned: ResourceObject): StoredResource {
  return holdsSecret(planned.inputs) ? concealNewSecrets(record, planned) : record;
}

function alreadyThere(): Error {
  return failure('address-taken', 'State has an object at this address already.', {
    hint: 'To import another in its place, first forget it with "topoplan state rm".',
  });
}
