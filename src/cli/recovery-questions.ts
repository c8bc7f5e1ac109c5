import type { Interruption, Verdict } from '../api/recover.js';
import { printable } from '../report/style.js';
import type { Terminal } from './terminal.js';

const labels: Record<Verdict['kind'], string> = {
  adopt: 'It exists: take it into state by its id',
  'not-created': 'It does not exist: the next apply creates it',
  rerun: 'It has ended, and is safe to run again',
  'mark-done': 'It did finish: carry on after it, without the runtime properties that it set',
};

/** Undefined for an operation that the person leaves for later. */
export async function askVerdict(
  terminal: Terminal,
  signal: AbortSignal,
  { address, description, choices }: Interruption,
): Promise<Verdict | undefined> {
  if (signal.aborted) return undefined;
  const lines = [
    ...description.split('\n'),
    ...choices.map((kind, index) => `  ${index + 1}) ${labels[kind]}`),
  ];
  terminal.tell(`\n${printable(address)}\n${lines.map((it) => `  ${printable(it)}\n`).join('')}`);
  for (;;) {
    const answer = await terminal.readLine('Type a number, or nothing to decide later: ', signal);
    if (!answer) return undefined;
    const kind = choices[Number(answer) - 1];
    if (kind === undefined) continue;
    if (kind !== 'adopt') return { kind, address };
    const id = await terminal.readLine('Its id: ', signal);
    if (id) return { kind, address, id };
  }
}
