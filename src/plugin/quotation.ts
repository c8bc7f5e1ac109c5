/* What a program says is quoted in whole lines, since a secret that was cut in two would escape redaction. */

/** The last lines of a text that comes in pieces. */
export class Tail {
  readonly #longest: number;
  /** One character more than is shown, which tells whether the rest starts a line. */
  #kept = '';

  constructor(longest: number) {
    this.#longest = longest;
  }

  add(piece: string): void {
    this.#kept = (this.#kept + piece).slice(-this.#longest - 1);
  }

  get text(): string {
    if (this.#kept.length <= this.#longest) return this.#kept;
    const lines = this.#kept.replace(/^[^\n]*\n?/, '');
    return lines.trim() === '' ? tooLong : lines;
  }
}

const tooLong = '(a line that is too long to show)';

export function quoteLine(line: string): string {
  return line.length > 1000 ? tooLong : JSON.stringify(line);
}
