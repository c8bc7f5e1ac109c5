import { failure, type TopoplanError } from '../../model/diagnostic.js';

/**
 * The holder's side of a lease, for every store. It renews the lease, and gives it up for good once
 * it has gone unrenewed for its whole length, as when the process was paused.
 */
export class Tenure {
  readonly #lost = new AbortController();
  readonly #milliseconds: number;
  readonly #timer: NodeJS.Timeout;
  #renewedAt: number;
  #renewal: Promise<void> | undefined;

  /**
   * `since` is the time just before the lock was asked for. `renew` tells whether the lock is still
   * ours, and throws if the store cannot be asked.
   */
  constructor(seconds: number, since: number, renew: () => Promise<boolean>) {
    this.#milliseconds = seconds * 1000;
    this.#renewedAt = since;
    const beat = async (): Promise<void> => {
      const started = Date.now();
      this.check();
      if (!(await renew())) this.lose();
      this.check();
      this.#renewedAt = started;
    };
    this.#timer = setInterval(() => {
      // A renewal that fails only lets the lease run out.
      if (this.#renewal) return void this.#isHeld();
      this.#renewal = beat()
        .catch(() => {})
        .finally(() => (this.#renewal = undefined));
    }, this.#milliseconds / 12).unref();
  }

  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Throws `lock-lost` unless the lease is held, as far as can be told without the store. */
  check(): void {
    if (!this.#isHeld()) throw this.signal.reason;
  }

  /** Says that the store has refused us, and gives the error to throw. */
  lose(): TopoplanError {
    this.#lost.abort(
      failure('lock-lost', 'The lock has been taken over or broken, so this run has stopped.'),
    );
    return this.signal.reason as TopoplanError;
  }

  /** Stops renewing. It resolves once no renewal is under way. */
  async end(): Promise<void> {
    clearInterval(this.#timer);
    await this.#renewal;
  }

  #isHeld(): boolean {
    if (Date.now() - this.#renewedAt > this.#milliseconds) {
      const message = `The lock was not renewed for ${this.#milliseconds / 1000} s and has lapsed, so this run has stopped.`;
      this.#lost.abort(failure('lock-lost', message));
    }
    return !this.signal.aborted;
  }
}
