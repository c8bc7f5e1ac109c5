import { formatAddress, type ResourceAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import type { Enclosure } from '../model/driver.js';
import { appendTo } from '../model/graph.js';
import type { Ledger } from '../model/ledger.js';
import type { Change } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, type StoredResource } from '../model/state.js';
import type { Case } from './proposal.js';
import { driverOf, type Run } from './run.js';

/**
 * Where objects go by name, two addresses can stand for one object. This finds them, so that one
 * address never deletes what the other has just applied.
 */
export class Claims {
  /** The stored resources that a declared one turns out to be, by their old addresses. */
  readonly moves = new Map<string, ResourceAddress>();
  readonly #run: Run;
  readonly #desired: Desired;
  readonly #ledger: Ledger;
  readonly #stored = new Map<string, StoredResource[]>();
  readonly #declared = new Map<string, string>();
  /** By address, what each declared resource will be within. */
  readonly #enclosures = new Map<string, readonly string[]>();

  constructor(run: Run, desired: Desired, ledger: Ledger) {
    this.#run = run;
    this.#desired = desired;
    this.#ledger = ledger;
    for (const stored of ledger.resources) {
      const claim = this.#claimOf(stored);
      if (claim !== undefined) appendTo(this.#stored, claim, stored);
    }
  }

  /** Notes a declared resource's object, and gives the stored ones that have its name now. */
  stake({ subject, link, inputs }: Case): readonly StoredResource[] {
    const { naming } = link.driver;
    if (!naming) return [];
    const object = [link.stored.identity, subject.type, inputs] as const;
    this.#enclosures.set(subject.address, naming.enclosure(...object).within);
    const claim = naming.claim(...object);
    if (claim === undefined) return [];
    const rival = this.#declared.get(claim) ?? subject.address;
    if (rival !== subject.address) {
      throw failure('duplicate-object', `It is the same object as ${rival}.`, {
        hint: 'Declare it once, or give one of them another name or namespace.',
      });
    }
    this.#declared.set(claim, subject.address);
    return this.#stored.get(claim) ?? [];
  }

  /** Has a declared resource that is not in state take over a holder that is declared no more. */
  takeOver(address: ResourceAddress, holders: readonly StoredResource[]): boolean {
    const orphan = holders.find(
      (stored) => !stored.deposed && !this.#desired.resources.has(formatAddress(stored.address)),
    );
    if (orphan) this.moves.set(formatAddress(orphan.address), address);
    return orphan !== undefined;
  }

  /** Whether another record, which stays, stands for the same object. */
  isDuplicate(stored: StoredResource): boolean {
    const claim = this.#claimOf(stored) ?? '';
    const keeper = this.#ledger.current(this.#declared.get(claim) ?? '');
    return !!keeper && objectKey(keeper) !== objectKey(stored) && this.#claimOf(keeper) === claim;
  }

  /** For each change that deletes an enclosure, the addresses of what should outlive it there. */
  casualties(changes: readonly Change[]): Map<Change, string[]> {
    const enclosureOf = ({ address, connection, object }: StoredResource): Enclosure | undefined =>
      driverOf(this.#run, connection.driver).naming?.enclosure(
        connection.identity,
        address.type,
        object.inputs,
      );
    const leaving = new Set<string>();
    const doomed = new Map<string, Change>();
    for (const change of changes) {
      const stored = change.prior && this.#ledger.find(change.prior.key);
      if (!stored || change.action === 'no-op' || change.action === 'update') continue;
      leaving.add(objectKey(stored));
      const name =
        change.action !== 'forget' && isOwned(this.#run, stored) && enclosureOf(stored)?.is;
      if (name) doomed.set(name, change);
    }
    const found = new Map<Change, string[]>();
    if (doomed.size === 0) return found;
    for (const stored of this.#ledger.resources) {
      if (stored.address.mode === 'data' || leaving.has(objectKey(stored))) continue;
      for (const change of enclosureOf(stored)?.within.flatMap((it) => doomed.get(it) ?? []) ??
        []) {
        appendTo(found, change, formatAddress(stored.address));
      }
    }
    for (const { address, action } of changes) {
      if (action !== 'create' && action !== 'replace') continue;
      for (const name of this.#enclosures.get(formatAddress(address)) ?? []) {
        const change = doomed.get(name);
        if (change?.action === 'delete') appendTo(found, change, formatAddress(address));
      }
    }
    return found;
  }

  #claimOf({ address, connection, object }: StoredResource): string | undefined {
    if (address.mode === 'data') return undefined;
    const { naming } = driverOf(this.#run, connection.driver);
    return naming?.claim(connection.identity, address.type, object.inputs);
  }
}

/** Whether a stored object is ours to delete. A look-up is not, nor is what was there before us. */
export function isOwned(run: Run, { address, connection, object }: StoredResource): boolean {
  if (address.mode === 'data') return false;
  return driverOf(run, connection.driver).naming?.owns(object) ?? true;
}
