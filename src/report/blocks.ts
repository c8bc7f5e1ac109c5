import type { Paint } from './style.js';

/** Makes a block of indented lines under a title, or no block where there are no lines. */
export function sectionMaker(
  paint: Paint,
): (title: string, lines: readonly string[]) => string[][] {
  return (title, lines) =>
    lines.length === 0 ? [] : [[paint('bold', title), ...lines.map((line) => `  ${line}`)]];
}

/** Blocks of lines, with an empty line between each two. */
export function blocksText(blocks: readonly (readonly string[])[]): string {
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
