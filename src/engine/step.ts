import type { Change } from '../model/plan.js';

/**
 * - `make` brings a declared resource about, or only brings its record up to date.
 * - `unmake` deletes or forgets a stored object.
 * - `release` has a resource that stays let go of dependencies, before they are deleted.
 * - `review` has policy look at a change whose inputs have become known.
 * - `ready` waits until a resource does its job.
 * - `join` does nothing but carry an ordering.
 */
export type Step = WorkStep | (Join & Order);

export type WorkStep = Work & Order;

type Work = {
  readonly kind: 'make' | 'unmake' | 'release' | 'review' | 'ready';
  readonly change: Change;
};

type Join = {
  readonly kind: 'join';
  /** Whether an app leaves a cluster after this, so that what it needs should be ready too. */
  readonly isHandover?: boolean;
};

type Order = {
  /** What must have succeeded. */
  readonly needs: Step[];
  /** What must be over, however it ended. */
  readonly follows: Step[];
};

export function step<T extends Work | Join>(work: T): T & Order {
  return { ...work, needs: [], follows: [] };
}
