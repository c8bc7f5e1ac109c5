import { setTimeout as sleep } from 'node:timers/promises';
import { isPassing, statusOf } from './faults.js';

export interface Attempt {
  readonly abortSignal: AbortSignal;
  /** Says that more of the reply has come. */
  progress(): void;
}

export interface Terms {
  /** Called before each attempt. It throws to give up. */
  readonly check?: () => void;
  /** How much the request uploads. */
  readonly bytes?: number;
}

/** A server that has never answered is more likely a wrong address than an outage. */
const firstContactMilliseconds = 5_000;
const slowestBytesPerMillisecond = 100;

/** Repeats requests through an outage, for up to a lease's length, and cuts silent ones off. */
export class Requests {
  readonly #patience: number;
  readonly #silence: number;
  #hasAnswered = false;

  constructor(leaseSeconds: number) {
    this.#patience = leaseSeconds * 1000;
    this.#silence = Math.min(Math.max(this.#patience / 4, 2_000), 30_000);
  }

  async send<T>(request: (attempt: Attempt) => Promise<T>, terms: Terms = {}): Promise<T> {
    const started = Date.now();
    for (let pause = 50; ; pause = Math.min(pause * 2, 1_000)) {
      terms.check?.();
      try {
        const reply = await this.#attempt(request, terms.bytes ?? 0);
        this.#hasAnswered = true;
        return reply;
      } catch (thrown) {
        this.#hasAnswered ||= statusOf(thrown) !== undefined;
        const limit = this.#hasAnswered ? Infinity : firstContactMilliseconds;
        const isLate = Date.now() - started >= Math.min(this.#patience, limit);
        if (isLate || !isPassing(thrown)) throw thrown;
      }
      await sleep(pause * (0.5 + Math.random() / 2));
    }
  }

  async #attempt<T>(request: (attempt: Attempt) => Promise<T>, bytes: number): Promise<T> {
    const silence = new AbortController();
    const limit = this.#silence + bytes / slowestBytesPerMillisecond;
    const timer = setTimeout(() => silence.abort(), limit);
    try {
      return await request({ abortSignal: silence.signal, progress: () => void timer.refresh() });
    } catch (thrown) {
      if (!silence.signal.aborted) throw thrown;
      const message = `The server was silent for ${Math.round(limit / 1000)} s.`;
      throw Object.assign(new Error(message), { name: 'TimeoutError' });
    } finally {
      clearTimeout(timer);
    }
  }
}
