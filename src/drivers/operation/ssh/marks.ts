export interface MarkListener {
  onOutput(bytes: Buffer): void;
  onMark(words: string): void;
}

/** Splits a stream into output, which may be any bytes, and marks: `TOKEN WORDS` and a newline. */
export class Marks {
  readonly #start: Buffer;
  readonly #listener: MarkListener;
  #held: Buffer = Buffer.alloc(0);

  constructor(token: string, listener: MarkListener) {
    this.#start = Buffer.from(`${token} `);
    this.#listener = listener;
  }

  write(bytes: Buffer): void {
    let rest = Buffer.concat([this.#held, bytes]);
    for (;;) {
      const found = rest.indexOf(this.#start);
      const length = found < 0 ? rest.length - this.#overlapWith(rest) : found;
      if (length > 0) this.#listener.onOutput(rest.subarray(0, length));
      rest = rest.subarray(length);
      const end = found < 0 ? -1 : rest.indexOf('\n');
      if (end < 0) break;
      this.#listener.onMark(rest.toString('utf8', this.#start.length, end));
      rest = rest.subarray(end + 1);
    }
    this.#held = rest;
  }

  /** How many of the last bytes could be the beginning of a mark. */
  #overlapWith(bytes: Buffer): number {
    let length = Math.min(this.#start.length - 1, bytes.length);
    while (length > 0 && !bytes.subarray(-length).equals(this.#start.subarray(0, length))) length--;
    return length;
  }
}
