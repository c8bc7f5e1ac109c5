import type { Diagnostic } from './diagnostic.js';
import type { LogLevel } from './driver.js';
import type { Analysis, Finding } from './finding.js';
import type { Summary } from './plan.js';

/** Something that happened during a command. It is plain JSON, with secrets already redacted. */
export type Event = Occurrence & { readonly sequence: number };

export type Occurrence =
  | { readonly kind: 'diagnostic'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'download'; readonly provider: string; readonly version: string }
  | { readonly kind: 'planned'; readonly summary: Summary }
  | ({ readonly kind: 'analyzed' } & Analysis)
  /** One that is made during an apply, once a resource's values are known. */
  | { readonly kind: 'finding'; readonly finding: Finding }
  | {
      readonly kind: 'wave-started';
      /** From 1. */
      readonly wave: number;
      readonly waves: number;
      readonly clusters: readonly string[];
    }
  | { readonly kind: 'step-started'; readonly address: string; readonly action: StepAction }
  | {
      readonly kind: 'step-finished';
      readonly address: string;
      readonly action: StepAction;
      readonly outcome: Outcome;
    }
  | {
      readonly kind: 'log';
      readonly address: string;
      readonly level: LogLevel;
      readonly line: string;
    }
  | {
      readonly kind: 'finished';
      readonly done: Summary;
      readonly failed: readonly string[];
      readonly skipped: readonly string[];
      readonly deferred: readonly string[];
    };

export type StepAction = 'create' | 'update' | 'unlink' | 'delete' | 'read' | 'forget';

/**
 * A step is skipped when one that it needs has failed, or when the run was told to stop. It is
 * deferred when its cluster, or that of one that it needs, does not answer.
 */
export type Outcome = 'done' | 'failed' | 'skipped' | 'deferred';
