import { EVENT_ID, parseEvents, YAMLException, type Event } from 'js-yaml';
import { failure, type Location, type TopoplanError } from '../diagnostic.js';
import { limitExceeded, limits } from '../limits.js';
import { disguiseDashes, repairOf } from './leniency.js';

/** A file's YAML events. Their offsets count in `source`. */
export interface Events {
  readonly source: string;
  readonly events: readonly Event[];
  /** Where an offset is in the file as it was written. */
  readonly locationAt: (offset: number) => Location;
}

/** Characters that may be read again while repairing one file. */
const repairBudget = 8_000_000;

/** Where PyYAML accepts what YAML 1.2 does not, spaces are put in and the file is read again. */
export function readEvents(text: string, file: string): Events {
  limitSize(text, file);
  let source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const padding = new Map<number, number>();
  for (let spent = 0; ; spent += source.length) {
    try {
      // js-yaml counts a level for the document and for the scalar too.
      const events = parseEvents(disguiseDashes(source), { maxDepth: limits.nesting + 3 });
      return { source, events, locationAt: locator(source, file, padding) };
    } catch (thrown) {
      if (!(thrown instanceof YAMLException)) throw thrown;
      const { position = 0, line = 0 } = thrown.mark ?? {};
      const repair = repairOf(thrown.reason, source, position);
      if (!repair || spent > repairBudget) {
        const failed = { source, position, isRepaired: padding.has(line + 1) };
        throw syntaxError(thrown.reason, failed, locator(source, file, padding));
      }
      const { offset, width, isIndentation } = repair;
      if (isIndentation) padding.set(line + 1, (padding.get(line + 1) ?? 0) + width);
      source = source.slice(0, offset) + ' '.repeat(width) + source.slice(offset);
    }
  }
}

export function documentsOf(file: Events): Events[] {
  const starts = file.events.flatMap(({ type }, index) =>
    type === EVENT_ID.DOCUMENT ? [index] : [],
  );
  return starts.map((start, at) => ({ ...file, events: file.events.slice(start, starts[at + 1]) }));
}

/** Events take far more memory than their text, so they are estimated before they are made. */
function limitSize(text: string, file: string): void {
  const start = () => ({ file, line: 1, column: 1 });
  if (text.length > limits.fileSize) {
    throw limitExceeded(limits.fileSize, 'characters in this file', start);
  }
  if (matchesMoreThan(limits.lines, /\r\n?|\n/g, text)) {
    throw limitExceeded(limits.lines, 'lines in this file', start);
  }
  // Each of these starts a member of a list or a map.
  if (matchesMoreThan(limits.separators, /[,[{]|[-:?]\s/g, text)) {
    throw limitExceeded(limits.separators, 'keys, list items and commas in this file', start);
  }
}

function matchesMoreThan(limit: number, pattern: RegExp, text: string): boolean {
  if (text.length <= limit) return false;
  let count = 0;
  while (count <= limit && pattern.test(text)) count++;
  return count > limit;
}

function syntaxError(
  reason: string,
  { source, position, isRepaired }: { source: string; position: number; isRepaired: boolean },
  locationAt: Events['locationAt'],
): TopoplanError {
  const location = locationAt(position);
  if (reason.includes('maxDepth')) {
    return limitExceeded(limits.nesting, 'levels of nesting here', () => location);
  }
  if (isRepaired || /within a|deficient/.test(reason)) {
    const opening = unclosedBefore(source.slice(0, position));
    if (opening !== undefined) {
      const message = `This bracket or quote is still open on line ${location.line}, where the YAML stops making sense.`;
      const hint = 'Close it, or add a missing comma, and indent the lines that continue it.';
      return failure('invalid-yaml', message, { ...locationAt(opening), hint });
    }
  }
  // What follows a colon or stands in quotes is the user's text, which may be a secret.
  const cause = reason.replace(/: .*| ".*/s, '');
  return failure('invalid-yaml', `This is not valid YAML: ${cause}.`, {
    ...location,
    hint: cause.includes('tab') ? 'Indent with spaces.' : pastingHint(source),
  });
}

/** Text from a web page or a chat brings along things that are hard to see. */
function pastingHint(source: string): string | undefined {
  if (/^\s*```/.test(source)) return 'Take out the ``` lines of the Markdown fence.';
  const space = /(?:^ *|:|^ *-)\u00a0/m.exec(source);
  if (!space) return undefined;
  const line = source.slice(0, space.index).split('\n').length;
  return `Line ${line} has a no-break space (U+00A0) where YAML needs a plain one.`;
}

/** A guess at the last bracket that is left open, or the first quote that never closes. */
function unclosedBefore(text: string): number | undefined {
  const open: number[] = [];
  const token = /(?<!\S)#.*|(?<![^\s,[{])["']|[[\]{}]/g;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const [mark] = found;
    if (mark === '[' || mark === '{') open.push(found.index);
    else if (mark === ']' || mark === '}') open.pop();
    else if (mark === '"' || mark === "'") {
      const end = text.indexOf(mark, found.index + 1);
      if (end < 0) return found.index;
      token.lastIndex = end + 1;
    }
  }
  return open.at(-1);
}

function locator(
  source: string,
  file: string,
  padding: ReadonlyMap<number, number>,
): (offset: number) => Location {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStarts(source);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    const column = offset - (starts[low] ?? 0) - (padding.get(low + 1) ?? 0) + 1;
    return { file, line: low + 1, column: Math.max(1, column) };
  };
}

function lineStarts(source: string): number[] {
  const starts = [0];
  for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) {
    starts.push(at + 1);
  }
  return starts;
}
