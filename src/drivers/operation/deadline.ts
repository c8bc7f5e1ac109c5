import { setTimeout as sleep } from 'node:timers/promises';
import type { Ending } from './ending.js';

/** Seconds as a delay for a timer, which would fire at once if given more than it can count. */
export function delayOf(seconds: number): number {
  return Math.min(Math.max(seconds, 0) * 1000, 2 ** 31 - 1);
}

/** Rejects once the time has passed or the signal fires. The work itself is not stopped. */
export async function within<T>(
  seconds: number,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const done = new AbortController();
  const stop = signal ? AbortSignal.any([signal, done.signal]) : done.signal;
  const limit = sleep(delayOf(seconds), undefined, { signal: stop }).then(() =>
    Promise.reject(new Error('it did not answer in time')),
  );
  return Promise.race([work, limit]).finally(() => done.abort());
}

/**
 * Gives `work` a signal that also fires when an operation's `timeout` has passed, if it has one. Work
 * that is cancelled for that reason has timed out.
 */
export async function underTimeout(
  timeout: number | null,
  cancellation: AbortSignal,
  work: (signal: AbortSignal) => Promise<Ending>,
): Promise<Ending> {
  if (timeout === null || timeout <= 0) return work(cancellation);
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), delayOf(timeout));
  const signal = AbortSignal.any([cancellation, deadline.signal]);
  const ending = await work(signal).finally(() => clearTimeout(timer));
  const isLate = ending.kind === 'cancelled' && signal.aborted && !cancellation.aborted;
  return isLate ? { kind: 'timeout' } : ending;
}
