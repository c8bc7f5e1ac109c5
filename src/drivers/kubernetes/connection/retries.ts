import { STATUS_CODES } from 'node:http';
import type { HttpResponse } from './channel.js';
import { isFinal, Obstacle } from './obstacle.js';

const mostTries = 10;
const longestWaitSeconds = 60;
const mostDeclines = 50;
const busyStatuses = new Set([429, 502, 503, 504]);

/** What one request may still try. Its methods give the pause before the next try, or throw. */
export class Retries {
  /** Whether a try so far may have taken effect. */
  wasRepeated = false;
  readonly #pauses: number[];
  #tries = 0;
  #declines = 0;

  constructor(pauses: readonly number[]) {
    this.#pauses = [...pauses];
  }

  /** Undefined if the answer stands. */
  afterAnswer({ status, headers }: HttpResponse): number | undefined {
    if (status !== 429 && status < 500) return undefined;
    const pause = this.#pauseFor(status, headers['retry-after'] ?? '');
    if (pause !== undefined) this.wasRepeated ||= status !== 429;
    else if (busyStatuses.has(status)) {
      throw new Obstacle(`it answers ${status} ${STATUS_CODES[status]}`);
    }
    return pause;
  }

  afterObstacle(obstacle: Obstacle, hasConnected: boolean): number {
    if (obstacle.kind === 'declined' && ++this.#declines < mostDeclines) return 0;
    const pause = isFinal(obstacle) || !hasConnected ? undefined : this.#pauses.shift();
    if (pause === undefined) throw obstacle;
    this.wasRepeated ||= obstacle.kind === 'lost';
    return pause;
  }

  /** Like client-go, this reads `Retry-After` as seconds and never as a date. */
  #pauseFor(status: number, retryAfter: string): number | undefined {
    if (++this.#tries >= mostTries) return undefined;
    if (!/^\d+$/.test(retryAfter)) {
      return busyStatuses.has(status) ? this.#pauses.shift() : undefined;
    }
    return Number(retryAfter) <= longestWaitSeconds ? Number(retryAfter) * 1000 : undefined;
  }
}
