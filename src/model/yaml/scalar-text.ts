import { plainScalar } from './scalar.js';

/** Where a scalar starts, and where its further lines do. */
export interface Margins {
  readonly column: number;
  readonly indent: number;
}

/** A line is folded at the first chance after this column. */
const width = 80;

const needsEscapes = /[^\n -~]| \n|\n /;
const looksLikeSyntax = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $|\n/;
const time = String.raw`(?:[Tt]| +)\d\d?:\d\d:\d\d(?:\.\d*)?(?: *(?:Z|[-+]\d\d?(?::\d\d)?))?`;
const otherType = new RegExp(
  String.raw`^(?:<<|=|[-+]?0[bx]_+|\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?${time})$`,
);

const escapes = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029', (character, index) => [
    character,
    `\\${'0abtnvfre"\\N_LP'.charAt(index)}`,
  ]),
);

export function isOneLine(text: string): boolean {
  return !/[\n\x85\u2028\u2029]/.test(text);
}

/** A string as PyYAML writes it, in ASCII. Without margins it stays on one line, as a key must. */
export function scalarText(text: string, margins?: Margins): string {
  const line = new Line(margins);
  if (needsEscapes.test(text)) return doubleQuoted(text, line);
  const isPlain =
    !looksLikeSyntax.test(text) && !otherType.test(text) && plainScalar(text) === text;
  return isPlain ? folded(text, '', line) : folded(text.replaceAll("'", "''"), "'", line);
}

/** A line may end in place of a lone space between two words. */
function folded(text: string, quote: string, line: Line): string {
  const runs = text.match(/ +|\n+|[^ \n]+/g) ?? [];
  line.add(quote);
  for (const [index, run] of runs.entries()) {
    const isInside = index > 0 && index < runs.length - 1;
    if (run.startsWith('\n')) line.add(run).end();
    else if (run === ' ' && isInside && line.isFull(0)) line.end();
    else line.add(run);
  }
  return line.add(quote).text;
}

/** A line may end, with a backslash, before a space or on either side of what follows an escape. */
function doubleQuoted(text: string, line: Line): string {
  const characters = Array.from(text);
  let followsEscape = false;
  line.add('"');
  for (const [index, character] of characters.entries()) {
    const escape = escapeOf(character);
    if (escape !== undefined) line.add(escape);
    const isInside = index > 0 && index < characters.length - 1;
    const mayEnd = escape !== undefined || followsEscape || character === ' ';
    if (isInside && mayEnd && line.isFull(escape === undefined ? 0 : 1)) {
      const next = escape === undefined ? character : characters[index + 1];
      line.add('\\').end();
      if (next === ' ') line.add('\\');
    }
    if (escape === undefined) line.add(character);
    followsEscape = escape !== undefined;
  }
  return line.add('"').text;
}

function escapeOf(character: string): string | undefined {
  if (escapes.has(character) || /[ -~]/.test(character)) return escapes.get(character);
  const code = character.codePointAt(0) ?? 0;
  const [prefix, digits] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${prefix}${code.toString(16).toUpperCase().padStart(digits, '0')}`;
}

class Line {
  text = '';
  #column: number;
  readonly #margins: Margins | undefined;

  constructor(margins: Margins | undefined) {
    this.#margins = margins;
    this.#column = margins?.column ?? 0;
  }

  isFull(slack: number): boolean {
    return this.#margins !== undefined && this.#column > width + slack;
  }

  add(piece: string): this {
    this.text += piece;
    this.#column += piece.length;
    return this;
  }

  end(): void {
    this.#column = this.#margins?.indent ?? 0;
    this.text += `\n${' '.repeat(this.#column)}`;
  }
}
