import { error, type Diagnostic } from '../model/diagnostic.js';
import type { Rollout } from '../model/fleet.js';
import type { Run } from './run.js';
import type { WorkStep } from './step.js';
import { clusterOf, sizeOf, type Wave } from './waves.js';

/** Lets a rollout go from cluster to cluster for as long as few enough have failed. */
export class Budget {
  readonly #run: Run;
  readonly #waves: readonly Wave[];
  readonly #allowed: number;
  readonly #waveOf: ReadonlyMap<WorkStep, number>;
  /** The clusters that each wave has begun on. One that is begun is finished. */
  readonly #begun = new Map<number, Set<string>>();
  readonly #failed = new Set<string>();
  #hasStopped = false;

  constructor(run: Run, waves: readonly Wave[], rollout: Rollout | null) {
    this.#run = run;
    this.#waves = waves;
    const clusters = new Set(waves.flatMap((wave) => wave.clusters)).size;
    this.#allowed = rollout ? sizeOf(rollout.maxFailures, clusters, Math.floor) : Infinity;
    this.#waveOf = new Map(waves.flatMap(({ steps }, index) => steps.map((it) => [it, index])));
  }

  /** Whether a step may start now. */
  admits(step: WorkStep): boolean {
    const index = this.#waveOf.get(step);
    if (index === undefined) return true;
    const begun = this.#begun.get(index) ?? new Set();
    if (begun.has(clusterOf(step))) return true;
    if (this.#failed.size > this.#allowed) {
      this.#hasStopped = true;
      return false;
    }
    if (begun.size === 0) {
      const [waves, clusters = []] = [this.#waves.length, this.#waves[index]?.clusters];
      this.#run.emit({ kind: 'wave-started', wave: index + 1, waves, clusters });
    }
    this.#begun.set(index, begun.add(clusterOf(step)));
    return true;
  }

  noteFailure(step: WorkStep): void {
    if (clusterOf(step) !== '') this.#failed.add(clusterOf(step));
  }

  get problems(): Diagnostic[] {
    if (!this.#hasStopped) return [];
    const failed = [...this.#failed].toSorted().join(', ');
    const message = `The rollout stopped: it failed on ${failed}, and max_failures allows ${this.#allowed}.`;
    const hint = 'Mend or revert the change and apply again, or pass --exclude-cluster to go on.';
    return [error('rollout-stopped', message, { hint })];
  }
}
