import { setTimeout as sleep } from 'node:timers/promises';
import { delayOf } from '../process-group.js';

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
