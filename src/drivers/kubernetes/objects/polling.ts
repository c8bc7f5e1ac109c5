import { setTimeout as sleep } from 'node:timers/promises';
import { failure } from '../../../model/diagnostic.js';

const [firstPause, longestPause] = [50, 2000];

/** Yields at once, then at growing intervals, and last when the time is up. */
export async function* attempts(seconds: number, stop: AbortSignal): AsyncGenerator<void> {
  const deadline = performance.now() + seconds * 1000;
  for (let pause = firstPause; ; pause = Math.min(pause * 1.5, longestPause)) {
    yield;
    const left = deadline - performance.now();
    if (left <= 0) return;
    await sleep(Math.min(pause, left), undefined, { signal: stop }).catch((cause: unknown) => {
      throw failure('interrupted', 'The run was stopped while this was waited for.', { cause });
    });
  }
}
