import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { failure } from '../model/diagnostic.js';
import type { Terminal } from './terminal.js';

/** How long the rest of a paste may take to arrive. Left unread, it would go to the shell. */
const pasteMilliseconds = 50;

/** Reads a line at the terminal without showing it. */
export async function askHidden(
  terminal: Terminal,
  question: string,
  signal: AbortSignal,
): Promise<string> {
  // With no output, readline edits the line in raw mode and echoes nothing.
  const reader = createInterface({ input: process.stdin, terminal: true, historySize: 0, signal });
  const lines: string[] = [];
  reader.on('line', (line) => lines.push(line));
  terminal.tell(`${question}: `);
  await Promise.race([once(reader, 'line'), once(reader, 'close')]);
  for (let seen = 0; seen < lines.length; await sleep(pasteMilliseconds)) seen = lines.length;
  const rest = [...lines.slice(1), reader.line].join('');
  reader.close();
  terminal.tell('\n');
  if (lines[0] === undefined) throw failure('interrupted', 'Nothing has been changed.');
  if (rest !== '') {
    throw failure('several-lines', 'The prompt takes one line, and got more.', {
      hint: 'Give a secret of several lines with --file or through a pipe.',
    });
  }
  return lines[0];
}
