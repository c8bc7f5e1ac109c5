import type { Command } from 'commander';
import { invoke } from './invocation.js';

/** The commands under `state` that move a deployment between stores. */
export function addTransferCommands(state: Command): void {
  const exported = state.command('export').description('print a Pulumi version 3 deployment');
  exported.action(() =>
    invoke(exported, async ({ options, terminal }) => {
      terminal.print(await (await import('../api/transfer.js')).stateExport(options));
    }),
  );
}
