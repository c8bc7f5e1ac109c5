/** Runs tasks that share a key one at a time, in the order in which they ask. */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  /** A task with no key waits for nothing. */
  take<T>(key: string | undefined, task: () => Promise<T>): Promise<T> {
    if (key === undefined) return task();
    const result = (this.#last.get(key) ?? Promise.resolve()).then(task, task);
    this.#last.set(key, result);
    return result;
  }
}
