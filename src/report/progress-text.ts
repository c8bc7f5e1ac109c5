import { printable, type Paint } from './style.js';

/** One piece of work at one moment. Times are in milliseconds. */
export interface Reading {
  readonly title: string;
  readonly unit: 'items' | 'bytes';
  readonly done: number;
  readonly total: number | undefined;
  readonly elapsed: number;
  /** Labels, the longest running first. */
  readonly running: readonly (readonly [label: string, elapsed: number])[];
}

export interface Window {
  readonly columns: number;
  readonly rows: number;
}

const mostListed = 10;

/** What is drawn below the output so far. It fits the window. */
export function liveLines(readings: readonly Reading[], window: Window, paint: Paint): string[] {
  const width = Math.min(window.columns - 1, 100);
  const room = Math.min(mostListed, window.rows - readings.length - 3);
  const running = readings.flatMap((it) => it.running);
  const shown = running.length > room ? running.slice(0, Math.max(0, room - 1)) : running;
  const rest = running.length - shown.length;
  return [
    ...readings.map((it) => headline(it, width, paint)),
    ...shown.map(([label, elapsed]) => {
      const time = durationText(elapsed).padStart(7);
      return `${paint('dim', time)}  ${shortened(printable(label), width - time.length - 2)}`;
    }),
    ...(rest > 0 ? [paint('dim', shortened(`${' '.repeat(9)}and ${rest} more`, width))] : []),
  ].slice(0, Math.max(1, window.rows - 2));
}

/** One line for a log, which shows that the run is alive and what it waits for. */
export function heartbeatText(reading: Reading): string {
  const { title, elapsed, running } = reading;
  const named = running.slice(0, 3).map(([label, time]) => `${label} (${durationText(time)})`);
  if (running.length > named.length) named.push(`${running.length - named.length} more`);
  const parts = [
    `${title}: ${[amountText(reading), durationText(elapsed)].filter(Boolean).join(' after ')}`,
    ...(named.length > 0 ? [`running: ${named.join(', ')}`] : []),
  ];
  return `${printable(parts.join('; '))}\n`;
}

function headline(reading: Reading, width: number, paint: Paint): string {
  const { done, total, elapsed } = reading;
  const figures = [amountText(reading), durationText(elapsed)].filter(Boolean).join(', ');
  const title = shortened(printable(reading.title), width - figures.length - 1);
  const length = Math.min(30, width - title.length - figures.length - 2);
  const filled = Math.floor(length * Math.min(1, done / (total ?? Infinity)));
  const bar = (): string =>
    paint('green', '━'.repeat(filled)) + paint('dim', '─'.repeat(length - filled));
  return [title && paint('bold', title), total && length >= 8 && bar(), shortened(figures, width)]
    .filter(Boolean)
    .join(' ');
}

function amountText({ unit, done, total }: Reading): string {
  if (unit === 'items') return total === undefined ? '' : `${done} of ${total}`;
  const figures = total === undefined ? [done] : [done, total];
  return `${figures.map((bytes) => (bytes / 1e6).toFixed(1)).join(' of ')} MB`;
}

function durationText(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const two = (count: number): string => String(count % 60).padStart(2, '0');
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}m${two(seconds)}s`
    : `${Math.floor(minutes / 60)}h${two(minutes)}m`;
}

const wide = /[\p{sc=Han}\p{sc=Hangul}\p{scx=Hira}\p{scx=Kana}\p{EPres}\uff01-\uff60]/u;

/** As many from the start as fit into so many columns. */
function fitting(characters: readonly string[], columns: number): string[] {
  let left = columns;
  return characters.filter((it) => (left -= wide.test(it) ? 2 : 1) >= 0);
}

/** Loses its middle, as both ends of an address tell more. */
function shortened(text: string, width: number): string {
  const characters = Array.from(text);
  if (fitting(characters, width).length === characters.length) return text;
  if (width < 1) return '';
  const head = Math.floor((width - 1) / 2);
  const tail = fitting(characters.toReversed(), width - 1 - head).toReversed();
  return `${fitting(characters, head).join('')}…${tail.join('')}`;
}
