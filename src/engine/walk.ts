import type { Outcome } from '../model/event.js';
import type { OpenGauge } from '../model/gauge.js';
import { reversed, type Edges } from '../model/graph.js';
import { Lanes, type Lane } from './lanes.js';

/** Gives a visit's place up. What it returns waits for a place again. */
export type Idle = () => () => Promise<void>;

export interface Walk<T> {
  readonly vertices: readonly T[];
  /** What must succeed first. Edges to anything outside `vertices` are ignored. */
  readonly needs: Edges<T>;
  /** What must merely be over first, however it ended. */
  readonly follows?: Edges<T>;
  /** A vertex with no lane never waits for a place. */
  lane(vertex: T): Lane | undefined;
  /** Once this fires, whatever has not started is skipped. */
  readonly stop: AbortSignal;
  /** A visit that only waits from some point on calls `idle`, and no longer counts. */
  visit(vertex: T, idle: Idle): Outcome | Promise<Outcome>;
  readonly progress?: Progress<T>;
}

interface Progress<T> {
  readonly open: OpenGauge | undefined;
  readonly title: string;
  /** A vertex with no label is not counted. */
  label(vertex: T): string | undefined;
}

/**
 * Visits a graph without cycles, as many at a time as it and the lanes allow. If a visit throws,
 * the walk starts nothing more, waits for the visits in flight, and throws that.
 */
export async function walk<T>(options: Walk<T>): Promise<Map<T, Outcome>> {
  const { vertices, progress } = options;
  if (!progress?.open) return visitAll(options);
  const labels = new Map(vertices.map((vertex) => [vertex, progress.label(vertex)]));
  const gauge = progress.open(progress.title, [...labels.values()].filter(Boolean).length);
  const tell = (what: 'begin' | 'end') => (vertex: T) => {
    const label = labels.get(vertex);
    if (label) gauge[what](label);
  };
  try {
    return await visitAll(options, tell('begin'), tell('end'));
  } finally {
    gauge.close();
  }
}

async function visitAll<T>(
  options: Walk<T>,
  onBegin?: (vertex: T) => void,
  onEnd?: (vertex: T) => void,
): Promise<Map<T, Outcome>> {
  const { vertices, needs, follows = () => [], stop } = options;
  const members = new Set(vertices);
  const before = (vertex: T): T[] =>
    [...needs(vertex), ...follows(vertex)].filter((other) => members.has(other));
  const after = reversed(vertices, before);
  const waiting = new Map(vertices.map((vertex) => [vertex, before(vertex).length]));
  const lanes = new Lanes<(release: () => void) => void>();
  const enqueue = (vertex: T): void =>
    lanes.add((release) => void start(vertex, release), options.lane(vertex));
  for (const vertex of vertices) if (waiting.get(vertex) === 0) enqueue(vertex);
  const outcomes = new Map<T, Outcome>();
  const thrown: unknown[] = [];
  let running = 0;
  let wake = (): void => {};

  const hindrance = (vertex: T): Outcome | undefined => {
    if (stop.aborted || thrown.length > 0) return 'skipped';
    const unmet = [...needs(vertex)].filter((it) => members.has(it) && outcomes.get(it) !== 'done');
    if (unmet.length === 0) return undefined;
    return unmet.every((other) => outcomes.get(other) === 'deferred') ? 'deferred' : 'skipped';
  };
  const start = async (vertex: T, firstRelease: () => void): Promise<void> => {
    let release = firstRelease;
    const resume = async (): Promise<void> => {
      release = await new Promise((resolve) => {
        lanes.add(resolve, options.lane(vertex));
        wake();
      });
    };
    const idle: Idle = () => {
      release();
      wake();
      return resume;
    };
    running++;
    onBegin?.(vertex);
    let outcome: Outcome = 'failed';
    try {
      const answer = hindrance(vertex) ?? options.visit(vertex, idle);
      outcome = typeof answer === 'string' ? answer : await answer;
    } catch (error) {
      thrown.push(error);
    }
    running--;
    onEnd?.(vertex);
    outcomes.set(vertex, outcome);
    for (const next of after(vertex)) {
      const left = (waiting.get(next) ?? 0) - 1;
      waiting.set(next, left);
      if (left === 0) enqueue(next);
    }
    idle();
  };

  for (let next = lanes.take(); next || running > 0; next = lanes.take()) {
    if (next) next.item(next.release);
    else await new Promise<void>((resolve) => (wake = resolve));
  }
  if (thrown.length > 0) throw thrown[0];
  if (outcomes.size < members.size) throw new Error('The graph of steps has a cycle.');
  return outcomes;
}
