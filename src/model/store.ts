import type { Ledger } from './ledger.js';
import type { Entry } from './state.js';

/**
 * Keeps each deployment's bytes and its lock, and understands none of them. Only `lock`, `unlock`
 * and a lease write anything, and a store that does not exist yet reads as empty. A deployment's
 * name has letters, digits and `_.-`, or is `@secrets`. A failure is a `TopoplanError`.
 */
export interface Store {
  /** A snapshot with the entries that belong to it, also while a run commits. */
  read(deployment: string): Promise<StoredText>;
  /** The names that have, or have had, anything stored. */
  deployments(): Promise<string[]>;
  /** The revisions that have a record of history, from the lowest. */
  records(deployment: string): Promise<number[]>;
  record(deployment: string, revision: number): Promise<string | undefined>;
  /** Who holds the lock, if anyone still does. */
  holder(deployment: string): Promise<LockHolder | undefined>;
  /** Throws a `TopoplanError` with the code `locked` if someone else holds it. */
  lock(deployment: string, purpose: string): Promise<Lease>;
  /** Breaks the lease with this id, live or not, so that it can write no more. Tells whether it was the last one. */
  unlock(deployment: string, id: string): Promise<boolean>;
  /** Never throws. */
  close(): Promise<void>;
}

export interface StoreOptions {
  /** Who takes locks. */
  readonly user: string;
  /** How long a lease that is taken here outlasts its last heartbeat. */
  readonly leaseSeconds: number;
  readonly environment: Readonly<Record<string, string>>;
}

/** Where a store keeps the values behind `get_secret`, as if they were a deployment's snapshot. */
export const sharedSecrets = '@secrets';

export interface StoredText {
  /** 0 when there is no snapshot. */
  readonly revision: number;
  readonly snapshot: string | undefined;
  /** What has been appended since the snapshot. None holds a line break. */
  readonly entries: readonly string[];
}

export type LockHolder = {
  readonly id: string;
  readonly user: string;
  readonly host: string;
  readonly pid: number;
  readonly purpose: string;
  /** ISO 8601, as is `heartbeat`. */
  readonly since: string;
  readonly heartbeat: string;
};

/** The right to write. A write is durable when it resolves, and fails once the lock is lost. */
export interface Lease {
  /** Fires if the lock is lost. */
  readonly signal: AbortSignal;
  /** Throws `lock-lost` if the lease has lapsed or is known to be lost. It asks nobody. */
  check(): void;
  load(): Promise<StoredText>;
  /**
   * Adds entries on top of the snapshot of `revision`. A lease appends only where there were no
   * entries when it was taken, and never again to that revision after an append has failed.
   */
  append(revision: number, entries: readonly string[]): Promise<void>;
  /**
   * Stores the snapshot of `revision`, with no entries on it, if `latest` is the latest revision.
   * Earlier snapshots and their entries go, as they may show what has since been marked secret.
   */
  commit(revision: number, snapshot: string, latest: number): Promise<void>;
  /** Stores or replaces a revision's record of history. */
  putRecord(revision: number, text: string): Promise<void>;
  removeRecords(revisions: readonly number[]): Promise<void>;
  /** Never throws. */
  release(): Promise<void>;
}

/** A locked deployment, as the engine sees it. */
export interface Journal {
  /** State with every entry so far played onto it, whether or not that is durable yet. */
  readonly ledger: Ledger;
  /** The revision that this run's entries will become. */
  readonly revision: number;
  /** Fires once nothing more can be recorded. */
  readonly signal: AbortSignal;
  /** Throws if the lock is no longer ours, which a pause at any moment can bring about. */
  check(): void;
  /** Resolves when the entry is durable. */
  append(entry: Entry): Promise<void>;
}
