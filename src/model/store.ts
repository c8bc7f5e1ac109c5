import type { Ledger } from './ledger.js';
import type { Entry } from './state.js';

/** Keeps each deployment's bytes and its lock. It understands neither snapshots nor entries. */
export interface Store {
  /** Needs no lock and writes nothing. */
  read(deployment: string): Promise<StoredText>;
  /** Who holds the lock, if anyone still does. */
  holder(deployment: string): Promise<LockHolder | undefined>;
  /** Throws a `TopoplanError` with the code `locked` if someone else holds it. */
  lock(deployment: string, purpose: string): Promise<Lease>;
}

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
  load(): Promise<StoredText>;
  /** Adds entries on top of the snapshot of `revision`. */
  append(revision: number, entries: readonly string[]): Promise<void>;
  /** Stores the snapshot of `revision`, which must follow the latest, with no entries on it. */
  commit(revision: number, snapshot: string): Promise<void>;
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
  /** Resolves when the entry is durable. */
  append(entry: Entry): Promise<void>;
}
