import type { LogLevel } from '../model/driver.js';
import type { Outcome, StepAction } from '../model/event.js';
import type { Placements } from '../model/fleet.js';
import type { Value } from '../model/value.js';
import type { Sources } from './saved-plan.js';
import type { DocumentKind } from './sealed-document.js';

export const historyRecord: DocumentKind = {
  key: 'topoplan_history',
  format: 1,
  noun: 'a record of history',
  code: 'damaged-history',
  hint: 'State does not depend on it.',
};

/** What is remembered of the run that made a revision. */
export type HistoryRecord = Run & {
  /** The revision whose state it started from, or null if this history does not have it. */
  readonly previous: number | null;
  /** Null for a command that carries out no plan. */
  readonly applied: Applied | null;
  /** Concealed: a digest of the secrets that this and all earlier records have been cleared of. */
  readonly clearedOf: Value;
};

/** The part of a record that can be read without a key. */
export type Run = {
  readonly revision: number;
  /** `apply`, `rollback 3`, `state mv`. */
  readonly command: string;
  readonly user: string;
  readonly host: string;
  /** Of topoplan. */
  readonly version: string;
  /** ISO 8601, as is `ended`. */
  readonly started: string;
  readonly ended: string | null;
  readonly outcome: Ending;
  readonly changes: readonly RecordedChange[];
  readonly errors: readonly string[];
  readonly logs: readonly LogLine[];
  /** How many lines are left out of `logs`, and before which index. */
  readonly cut: { readonly lines: number; readonly at: number } | null;
};

/**
 * An `incomplete` run deferred something. A `stopped` one heeded a signal, and an `interrupted`
 * one was never seen to end. `running` is not stored: it is told from the lock.
 */
export type Ending = 'succeeded' | 'incomplete' | 'failed' | 'stopped' | 'interrupted' | 'running';

export type RecordedChange = {
  readonly address: string;
  /** Besides steps: what was done to state alone, and the planning of what had to be deferred. */
  readonly action: StepAction | 'add' | 'remove' | 'move' | 'settle' | 'plan';
  readonly outcome: Outcome | 'pending';
  /** The address that it was moved from. */
  readonly from?: string;
};

export type LogLine = { readonly address: string; readonly level: LogLevel; readonly line: string };

export type Applied = {
  readonly isDestroy: boolean;
  /** Null for a destroy. */
  readonly sources: Sources | null;
  readonly placements: Placements;
  /** The names that `get_secret` was asked for. */
  readonly secretNames: readonly string[];
};
