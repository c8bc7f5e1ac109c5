import type { MessagePort } from 'node:worker_threads';
import type { Remark } from '../analyzer.js';
import type { Setting } from '../kit/review.js';
import type { Origins, PropertyPath, Resource } from '../kit/types.js';

/** What the worker is started with. */
export interface Briefing {
  readonly moduleUrl: string;
  readonly kitUrl: string;
  /** Carries jobs to the worker, and reports back. */
  readonly jobs: MessagePort;
  /** Carries requests to the host, and replies back. */
  readonly requests: MessagePort;
  /** The host sets this to 1 when it has replied. The worker sleeps until then. */
  readonly replied: Int32Array;
}

export type SentResource = Omit<Resource, keyof Origins>;

/** With a `setting` a review begins, and without one it goes on. */
export interface Job {
  readonly setting?: Omit<Setting, 'providers'>;
  readonly resources: readonly SentResource[];
  readonly made?: readonly SentResource[];
}

/** The worker reports once on loading the module, and once on each job. */
export type Report =
  | { readonly kind: 'loaded'; readonly name: string }
  | { readonly kind: 'checked'; readonly remarks: readonly Remark[] }
  | { readonly kind: 'failed'; readonly message: string };

/** What a rule needs at once from the host's thread. */
export type Request =
  | { readonly kind: 'print'; readonly stream: 'stdout' | 'stderr'; readonly bytes: Uint8Array }
  | { readonly kind: 'providers' }
  | { readonly kind: keyof Origins; readonly address: string; readonly path: PropertyPath };

export type Reply = { readonly value: unknown } | { readonly error: string };
