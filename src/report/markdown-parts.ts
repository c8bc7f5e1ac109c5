import { plural } from './style.js';

/** Our own words as a heading, over blocks of anybody's text. */
export interface Part {
  /** How the note on what was cut names it. */
  readonly title: string;
  readonly heading: string;
  readonly isFolded: boolean;
  readonly blocks: readonly (readonly string[])[];
}

/** Where the whole does not fit, no one block may crowd out the others. */
const [mostLines, widestLine] = [60, 400];

/** What each part gets before the earlier ones take the rest. */
const leastShare = 3_000;

/** Enough for the note on what was cut. */
const noteSize = 1_200;

/** The parts in at most `limit` characters. What is left out is counted in a last paragraph. */
export function fitted(all: readonly Part[], limit: number): string {
  const parts = all.filter(({ blocks }) => blocks.length > 0);
  const whole = parts.map((part) => textOf(part, part.blocks)).join('');
  if (whole.length <= limit) return whole;

  const brief = parts.map((part) => ({ part, blocks: part.blocks.map(shortened) }));
  const shares = brief.map(({ part, blocks }) => Math.min(leastShare, textOf(part, blocks).length));
  let spare = limit - noteSize - shares.reduce((sum, share) => sum + share, 0);
  const cuts: string[] = [];
  const texts = brief.map(({ part, blocks }, index) => {
    const room = spare + (shares[index] ?? 0);
    const shown = blocks.slice(0, countFitting(part, blocks, room));
    const text = shown.length > 0 ? textOf(part, shown) : '';
    spare = room - text.length;
    const clipped = shown.filter((block, at) => block !== part.blocks[at]).length;
    const remarks = [
      ...(shown.length < blocks.length
        ? [`${blocks.length - shown.length} of ${blocks.length} left out`]
        : []),
      ...(clipped > 0 ? [`${clipped} shortened`] : []),
    ];
    if (remarks.length > 0) cuts.push(`${part.title}: ${remarks.join(', ')}`);
    return text;
  });
  return `${texts.join('')}**Cut to fit.** ${cuts.join('. ')}. The text and HTML formats have it all.\n\n`;
}

function countFitting(part: Part, blocks: readonly (readonly string[])[], room: number): number {
  let left = room - textOf(part, []).length - 2 * fenceFor(blocks).length;
  const end = blocks.findIndex((lines) => (left -= lines.join('\n').length + 1) < 0);
  return end < 0 ? blocks.length : end;
}

/** The same block, where it is short enough. */
function shortened(lines: readonly string[]): readonly string[] {
  if (lines.length <= mostLines && lines.every(({ length }) => length <= widestLine)) return lines;
  const kept = lines
    .slice(0, mostLines)
    .map((line) =>
      line.length <= widestLine ? line : `${line.slice(0, widestLine).replace(/\p{Cs}$/u, '')}…`,
    );
  const further = lines.length - kept.length;
  return further > 0 ? [...kept, `    … ${plural(further, 'more line')}`] : kept;
}

function textOf({ heading, isFolded }: Part, blocks: readonly (readonly string[])[]): string {
  const fence = fenceFor(blocks);
  const body = `${fence}diff\n${blocks.flat().join('\n').trimEnd()}\n${fence}\n\n`;
  return isFolded
    ? `<details><summary>${heading}</summary>\n\n${body}</details>\n\n`
    : `#### ${heading}\n\n${body}`;
}

/** Only a run of backticks as long as the fence can end it. */
function fenceFor(blocks: readonly (readonly string[])[]): string {
  const runs = blocks.flat().flatMap((line) => line.match(/`{3,}/g) ?? []);
  return '`'.repeat(runs.reduce((most, { length }) => Math.max(most, length + 1), 3));
}
