import type { Command } from 'commander';
import type { Status } from '../api/index.js';
import { plural, printable } from '../report/style.js';
import { invoke } from './invocation.js';

/** The commands that tell of runs, past and present. */
export function addHistoryCommands(program: Command): void {
  const status = program.command('status').description('show the lock and unfinished operations');
  status.action(() =>
    invoke(status, async ({ flags, options, terminal }) => {
      const found = await (await import('../api/status.js')).status(options);
      if (flags.json) terminal.printJson(found);
      else terminal.print(statusText(found));
    }),
  );
}

function statusText({ deployment, revision, resources, pending, lock }: Status): string {
  const lines = [
    `Deployment ${deployment}: revision ${revision}, ${plural(resources, 'resource')}.`,
    lock
      ? `Locked by ${lock.user} on ${lock.host} (process ${lock.pid}) for ${lock.purpose}, since ${lock.since}.`
      : 'Not locked.',
    pending.length === 0 ? 'No unfinished operations.' : 'Unfinished operations:',
    ...pending.map(({ address, operation }) => `  ${operation} ${address}`),
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}
