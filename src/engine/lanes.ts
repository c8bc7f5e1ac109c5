/** Each lane holds a connection and its answers, so this bounds both for a fleet of any size. */
const mostBusyLanes = 32;

export interface Lane {
  readonly name: string;
  /** How many of its items may run at a time. */
  readonly limit: number;
}

interface Queue<T> {
  readonly waiting: T[];
  taken: number;
  running: number;
  readonly limit: number;
}

/**
 * Queues that each let so many items run at a time. A lane that has begun is served before one
 * that has not. Items with no lane never wait.
 */
export class Lanes<T> {
  readonly #lanes = new Map<string | undefined, Queue<T>>();
  readonly #busy = new Set<Queue<T>>();
  /** Those with an item that may start: the busy ones, and the others. */
  readonly #open = new Set<Queue<T>>();
  readonly #resting = new Set<Queue<T>>();

  add(item: T, place: Lane | undefined): void {
    const { name, limit = Infinity } = place ?? {};
    const lane = this.#lanes.get(name) ?? { waiting: [], taken: 0, running: 0, limit };
    this.#lanes.set(name, lane);
    lane.waiting.push(item);
    this.#review(lane);
  }

  /** The next item that may start. `release` gives its place up, and may be called again. */
  take(): { item: T; release: () => void } | undefined {
    const [lane = this.#wake()] = this.#open;
    if (!lane) return undefined;
    const item = lane.waiting[lane.taken++] as T;
    lane.running++;
    this.#review(lane);
    let isHeld = true;
    const release = (): void => {
      if (isHeld) lane.running--;
      isHeld = false;
      this.#review(lane);
    };
    return { item, release };
  }

  #wake(): Queue<T> | undefined {
    const [lane] = this.#resting;
    if (!lane || this.#busy.size >= mostBusyLanes) return undefined;
    this.#resting.delete(lane);
    this.#busy.add(lane);
    return lane;
  }

  #review(lane: Queue<T>): void {
    const hasWaiting = lane.taken < lane.waiting.length;
    if (!hasWaiting && lane.running === 0) this.#busy.delete(lane);
    if (!hasWaiting || lane.running >= lane.limit) this.#open.delete(lane);
    else if (this.#busy.has(lane) || lane.limit === Infinity) this.#open.add(lane);
    else this.#resting.add(lane);
  }
}
