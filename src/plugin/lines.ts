const newline = 0x0a;

/**
 * Gathers bytes into lines. A line is passed on whole or not at all, since a secret that had been
 * cut in two could not be redacted.
 */
export class Lines {
  readonly #onLine: (line: string) => void;
  readonly #longest: number;
  #parts: Buffer[] = [];
  #size = 0;

  constructor(onLine: (line: string) => void, longest = 1024 * 1024) {
    this.#longest = longest;
    this.#onLine = onLine;
  }

  write(bytes: Buffer): void {
    let start = 0;
    for (let end = bytes.indexOf(newline); end >= 0; end = bytes.indexOf(newline, start)) {
      this.#keep(bytes.subarray(start, end));
      this.#emit();
      start = end + 1;
    }
    this.#keep(bytes.subarray(start));
  }

  end(): void {
    if (this.#size > 0) this.#emit();
  }

  #keep(bytes: Buffer): void {
    this.#size += bytes.length;
    if (this.#size <= this.#longest) this.#parts.push(Buffer.from(bytes));
  }

  #emit(): void {
    const line =
      this.#size > this.#longest
        ? `(a line of ${this.#size} bytes is not shown)`
        : Buffer.concat(this.#parts).toString().replace(/\r$/, '');
    this.#parts = [];
    this.#size = 0;
    this.#onLine(line);
  }
}
