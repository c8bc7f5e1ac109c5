import { formatAddress, type ResourceAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { appendTo } from '../model/graph.js';
import type { Ledger } from '../model/ledger.js';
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
  readonly #lookedUp = new Set<string>();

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
    const claim = link.driver.naming?.claim(link.stored.identity, subject.type, inputs);
    if (claim === undefined) return [];
    if (subject.mode === 'data') {
      this.#lookedUp.add(claim);
      return [];
    }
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
    const orphan = holders.find((stored) => this.#isOrphan(stored));
    if (orphan) this.moves.set(formatAddress(orphan.address), address);
    return orphan !== undefined;
  }

  /** Whether any stored resource that is declared no more could turn out to be a declared one. */
  get hasOrphans(): boolean {
    return [...this.#stored.values()].flat().some((stored) => this.#isOrphan(stored));
  }

  /** Whether the blueprint now only reads its object, or another record that stays stands for it. */
  isStillWanted(stored: StoredResource): boolean {
    const claim = this.#claimOf(stored) ?? '';
    if (this.#lookedUp.has(claim)) return true;
    const keeper = this.#ledger.current(this.#declared.get(claim) ?? '');
    return !!keeper && objectKey(keeper) !== objectKey(stored) && this.#claimOf(keeper) === claim;
  }

  #isOrphan({ address, deposed }: StoredResource): boolean {
    return !deposed && !this.#desired.resources.has(formatAddress(address));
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
