/** One attempt at a time, for all who ask while it lasts. */
export class SharedAttempt<T> {
  readonly #isHopeless: (thrown: unknown) => boolean;
  #running: Promise<T> | undefined;

  /** A hopeless failure stays, so that those in a queue do not each wait for their own. */
  constructor(isHopeless: (thrown: unknown) => boolean = () => false) {
    this.#isHopeless = isHopeless;
  }

  join(attempt: () => Promise<T>): Promise<T> {
    return (this.#running ??= attempt().then(
      (result) => {
        this.#running = undefined;
        return result;
      },
      (thrown: unknown) => {
        if (!this.#isHopeless(thrown)) this.#running = undefined;
        throw thrown;
      },
    ));
  }
}
