/** Spaces that make text which PyYAML accepts into YAML 1.2 of the same meaning. */
export interface Repair {
  readonly offset: number;
  readonly width: number;
  /** Whether they go before the line's values, and so move their columns. */
  readonly isIndentation: boolean;
}

/**
 * PyYAML reads the dash in `[a, -, b]` as text, and YAML 1.2 refuses it. Events hold only offsets,
 * so the parser may be shown a letter in its place.
 */
export function disguiseDashes(source: string): string {
  return source.replace(/-(?=[,[\]{}])/g, 'x');
}

/** `reason` and `position` are those of the parser's complaint. */
export function repairOf(reason: string, source: string, position: number): Repair | undefined {
  if (position >= source.length) return undefined;
  const start = source.lastIndexOf('\n', position - 1) + 1;
  const [before, rest] = [source.slice(start, position), source.slice(position)];

  // A comment may touch the quote, bracket or comma before it.
  if (rest.startsWith('#') && /["',[\]{}]$/.test(before)) {
    return { offset: position, width: 1, isIndentation: false };
  }
  // Brackets and quotes may continue on lines that are not indented.
  const indentation = indentationBefore(source, start);
  const isShallow = before.length <= indentation && before.trim() === '';
  const followsAnchor = () => /[\s,[{][&!]\S*$/.test(lineBefore(source, start).slice(-200));
  if (
    reason === 'deficient indentation' ||
    (isShallow && reason.includes('flow') && followsAnchor())
  ) {
    return { offset: start, width: indentation + 2, isIndentation: true };
  }
  // The `|` or `>` of a block of text may stand right below its key.
  if (/^[|>]/.test(rest) && before === ' '.repeat(indentation)) {
    return { offset: start, width: 1, isIndentation: true };
  }
  return undefined;
}

/** The column at which the last line with text starts, list dashes included. Never past 200. */
function indentationBefore(source: string, lineStart: number): number {
  return Math.min(200, /^[ -]*/.exec(lineBefore(source, lineStart))?.[0].length ?? 0);
}

function lineBefore(source: string, lineStart: number): string {
  const before = source.slice(0, lineStart).trimEnd();
  return before.slice(before.lastIndexOf('\n') + 1);
}
