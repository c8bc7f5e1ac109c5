import type { LogLevel } from './driver.js';
import type { Outcome, StepAction } from './event.js';

/** What history tells of the run that made a revision. It holds no secret. */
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
