import { randomUUID } from 'node:crypto';
import type { StackName } from '../formats/pulumi-names.js';
import { writeDeployment } from '../formats/pulumi-writer.js';
import { failure, messageOf } from '../model/diagnostic.js';
import { Ledger } from '../model/ledger.js';
import { objectKey, recordEntry, type Entry, type State } from '../model/state.js';
import type { Journal, Lease } from '../model/store.js';
import type { Cipher } from './cipher.js';
import { integrityFaults } from './integrity.js';
import { writeLine } from './journal-line.js';
import type { Replayed } from './replay.js';

export interface Author extends StackName {
  /** Of topoplan. */
  readonly version: string;
  now(): Date;
}

/** Called once, and awaited, before the first entry of the revision to come is stored. */
export type Opening = (revision: number) => Promise<void>;

/** The journal of one run. Entries that are appended while a write is under way share the next. */
export class Recording implements Journal {
  /** State before this run's entries. */
  readonly base: State;
  readonly ledger: Ledger;
  readonly revision: number;
  readonly signal: AbortSignal;
  readonly #lease: Lease;
  readonly #author: Author;
  readonly #cipher: Cipher;
  readonly #broken = new AbortController();
  #opening: Opening | undefined;
  #storedSalt: string | undefined;
  readonly #entries: Entry[] = [];
  #durableCount = 0;
  #batch: string[] | undefined;
  #written: Promise<void> = Promise.resolve();

  private constructor(
    lease: Lease,
    author: Author,
    cipher: Cipher,
    base: State,
    opening?: Opening,
  ) {
    this.base = base;
    this.#opening = opening;
    this.#lease = lease;
    this.#author = author;
    this.#cipher = cipher;
    this.ledger = new Ledger(base);
    this.revision = base.revision + 1;
    this.signal = AbortSignal.any([lease.signal, this.#broken.signal]);
  }

  /** What an interrupted run left in the journal first becomes a revision of its own. */
  static async start(
    lease: Lease,
    author: Author,
    loaded: Replayed,
    opening?: Opening,
  ): Promise<Recording> {
    const { state, entries, cipher } = loaded;
    const base = entries === 0 ? state : await commit(lease, author, cipher, state);
    return new Recording(lease, author, cipher, base, opening);
  }

  check(): void {
    this.#lease.check();
  }

  /** This run's entries: those that the store has acknowledged, and those that came after. */
  get entries(): { readonly durable: readonly Entry[]; readonly unrecorded: readonly Entry[] } {
    return {
      durable: this.#entries.slice(0, this.#durableCount),
      unrecorded: this.#entries.slice(this.#durableCount),
    };
  }

  async append(entry: Entry): Promise<void> {
    // No step may begin now, but the result of one in flight is kept for `finish` to try again.
    if (entry.kind === 'begin') this.signal.throwIfAborted();
    try {
      await this.#enqueue(entry);
    } catch (cause) {
      if (entry.kind === 'begin') {
        // Its step will not start, so nothing is pending.
        this.ledger.play(recordEntry({ settle: [objectKey(entry.pending.resource)] }));
      }
      throw cause;
    }
  }

  #enqueue(entry: Entry): Promise<void> {
    const position = { revision: this.revision - 1, index: this.#entries.length };
    try {
      const line = writeLine(entry, this.ledger, position, this.#cipher, this.#storedSalt);
      this.#storedSalt = this.#cipher.salt;
      if (!this.#batch) {
        const batch: string[] = (this.#batch = []);
        this.#written = this.#written.then(() => this.#write(batch));
      }
      this.#batch.push(line);
    } catch (cause) {
      // A line that cannot be sealed leaves a gap, after which no other may be stored.
      const broken = this.#break(cause);
      this.#batch = [];
      this.#written = this.#written.then(() => Promise.reject(broken));
    }
    this.#entries.push(entry);
    this.ledger.play(entry);
    return this.#written;
  }

  async #write(batch: readonly string[]): Promise<void> {
    // Lets the other steps whose turn has come add their entries first.
    await new Promise((resolve) => setImmediate(resolve));
    this.#batch = undefined;
    const opening = this.#opening;
    this.#opening = undefined;
    try {
      await opening?.(this.revision);
      await this.#lease.append(this.revision - 1, batch);
      this.#durableCount += batch.length;
    } catch (cause) {
      throw this.#break(cause);
    }
  }

  /** Lets no further step start, and gives the first failure. */
  #break(cause: unknown): unknown {
    const message = `State could not be written: ${messageOf(cause)}`;
    this.#broken.abort(failure('store-failed', message, { cause }));
    return this.#broken.signal.reason;
  }

  /** Folds this run's entries into a new snapshot. A run that recorded nothing writes nothing. */
  async finish(): Promise<State> {
    await this.#written.catch(() => {});
    const state = this.ledger.toState();
    return this.#entries.length === 0
      ? state
      : commit(this.#lease, this.#author, this.#cipher, state);
  }
}

/** Stores a state as the revision after its own, in the place of the revision `latest`. */
export async function commit(
  lease: Lease,
  author: Author,
  cipher: Cipher,
  state: State,
  latest = state.revision,
): Promise<State> {
  const next = { ...state, lineage: state.lineage ?? randomUUID(), revision: state.revision + 1 };
  const faults = integrityFaults(next);
  if (faults.length > 0) throw new Error(`State would be invalid. ${faults.join(' ')}`);
  const snapshot = writeDeployment(next, { ...author, time: author.now(), cipher });
  await lease.commit(next.revision, snapshot, latest);
  return next;
}
