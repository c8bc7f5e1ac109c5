import type { Outcome } from '../model/event.js';
import { reversed, type Edges } from '../model/graph.js';

export interface Walk<T> {
  readonly vertices: readonly T[];
  /** What must succeed first. Edges to anything outside `vertices` are ignored. */
  readonly needs: Edges<T>;
  /** What must merely be over first, however it ended. */
  readonly follows?: Edges<T>;
  readonly limit: number;
  /** Once this fires, whatever has not started is skipped. */
  readonly stop: AbortSignal;
  /** Tells whether the visit succeeded. An answer given at once does not count against `limit`. */
  visit(vertex: T): boolean | Promise<boolean>;
}

/**
 * Visits a graph without cycles, as many at a time as it and the limit allow. If a visit throws,
 * the walk starts nothing more, waits for the visits in flight, and throws that.
 */
export async function walk<T>(options: Walk<T>): Promise<Map<T, Outcome>> {
  const { vertices, needs, follows = () => [], limit, stop } = options;
  const members = new Set(vertices);
  const before = (vertex: T): T[] =>
    [...needs(vertex), ...follows(vertex)].filter((other) => members.has(other));
  const after = reversed(vertices, before);
  const waiting = new Map(vertices.map((vertex) => [vertex, before(vertex).length]));
  const ready = vertices.filter((vertex) => waiting.get(vertex) === 0);
  const outcomes = new Map<T, Outcome>();
  const thrown: unknown[] = [];
  let [started, running] = [0, 0];
  let wake = (): void => {};

  const finish = (vertex: T, outcome: Outcome): void => {
    outcomes.set(vertex, outcome);
    for (const next of after(vertex)) {
      const left = (waiting.get(next) ?? 0) - 1;
      waiting.set(next, left);
      if (left === 0) ready.push(next);
    }
  };
  const start = async (vertex: T): Promise<void> => {
    running++;
    let succeeded = false;
    try {
      const answer = options.visit(vertex);
      succeeded = typeof answer === 'boolean' ? answer : await answer;
    } catch (error) {
      thrown.push(error);
    }
    running--;
    finish(vertex, succeeded ? 'done' : 'failed');
    wake();
  };
  const isBlocked = (vertex: T): boolean =>
    [...needs(vertex)].some((other) => members.has(other) && outcomes.get(other) !== 'done');

  while (started < ready.length || running > 0) {
    const vertex = ready[started];
    if (vertex === undefined || running >= limit) {
      await new Promise<void>((resolve) => (wake = resolve));
      continue;
    }
    started++;
    if (stop.aborted || thrown.length > 0 || isBlocked(vertex)) finish(vertex, 'skipped');
    else void start(vertex);
  }
  if (thrown.length > 0) throw thrown[0];
  if (outcomes.size < members.size) throw new Error('The graph of steps has a cycle.');
  return outcomes;
}
