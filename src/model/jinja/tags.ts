/** A stretch of a template. Joined, the `source` of all of them is the template. */
export interface Piece {
  /** Comments and raw blocks count as text. */
  readonly kind: 'text' | 'output' | 'statement';
  readonly source: string;
  /** What stands between a tag's delimiters and whitespace controls. */
  readonly code: string;
}

const opening =
  /\{#[^]*?(?:#\}|$)|\{%[-+]?\s*raw\s*[-+]?%\}[^]*?(?:\{%[-+]?\s*endraw\s*[-+]?%\}|$)|(\{[{%])/g;

/** The pattern of a string in a tag's code. */
export const quoted = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`;
const token = `${quoted}|%}|[{}]`;

/** Splits a template into text and tags. A tag that never ends is left as text, for the parser. */
export function piecesOf(template: string): Piece[] {
  const pieces: Piece[] = [];
  const scanner = new RegExp(opening);
  let done = 0;
  for (let match = scanner.exec(template); match; match = scanner.exec(template)) {
    if (match[1] === undefined) continue;
    const kind = match[1] === '{{' ? 'output' : 'statement';
    const end = endOfTag(template, scanner.lastIndex, kind);
    if (end === undefined) break;
    const source = template.slice(match.index, end);
    const code = source.slice(2, -2).replace(/^[-+]|[-+]$/g, '');
    pieces.push(textPiece(template.slice(done, match.index)), { kind, source, code });
    done = scanner.lastIndex = end;
  }
  return [...pieces, textPiece(template.slice(done))];
}

function textPiece(source: string): Piece {
  return { kind: 'text', source, code: '' };
}

/** A delimiter inside a string or a map literal does not end the tag. */
function endOfTag(template: string, start: number, kind: Piece['kind']): number | undefined {
  const scanner = new RegExp(token, 'g');
  scanner.lastIndex = start;
  let depth = 0;
  for (let match = scanner.exec(template); match; match = scanner.exec(template)) {
    const closing = kind === 'output' ? '}}' : '%}';
    if (depth === 0 && template.startsWith(closing, match.index)) return match.index + 2;
    if (match[0] === '{') depth++;
    if (match[0] === '}') depth = Math.max(0, depth - 1);
  }
  return undefined;
}

/** The source of a tag with other code in it, and the same whitespace controls. */
export function withCode({ source, code }: Piece, replacement: string): string {
  const start = /^..[-+]/.test(source) ? 3 : 2;
  return `${source.slice(0, start)} ${replacement} ${source.slice(start + code.length)}`;
}
