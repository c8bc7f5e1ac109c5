import type { Command } from 'commander';
import { formatJson } from '../model/json.js';
import { outputsText } from '../report/outputs-text.js';
import { printable } from '../report/style.js';
import { withLockTimeout } from './flags.js';
import { invoke } from './invocation.js';
import { addTransferCommands } from './transfer-commands.js';

/** The commands that read or mend state. */
export function addStateCommands(program: Command): void {
  const output = program
    .command('output')
    .description('print outputs and capabilities')
    .argument('[name]', 'print only this one, bare')
    .option('--show-sensitive', 'print sensitive values');
  output.action((name?: string) =>
    invoke(output, async ({ flags, options, terminal }) => {
      const outputs = await (await import('../api/output.js')).output({ ...options, name });
      const value = name === undefined ? undefined : outputs[name]?.value;
      if (flags.json) terminal.printJson(outputs);
      else if (value === undefined) terminal.print(outputsText(outputs));
      else terminal.printBare(typeof value === 'string' ? value : formatJson(value, 2));
    }),
  );

  const state = program.command('state').description('look into state, mend it or move it');
  addSurgery(state);
  addTransferCommands(state);
}

function addSurgery(state: Command): void {
  const list = state.command('list').description('list the resources');
  list.action(() =>
    invoke(list, async ({ flags, options, terminal }) => {
      const resources = await (await import('../api/state.js')).stateList(options);
      const lines = resources.map(
        ({ address, deposed }) => `${printable(address)}${deposed ? ' (deposed)' : ''}\n`,
      );
      if (flags.json) terminal.printJson(resources);
      else terminal.print(lines.join(''));
    }),
  );

  const remove = state
    .command('rm')
    .description('forget resources without deleting them')
    .argument('<address...>');
  withLockTimeout(remove).action((addresses: string[]) =>
    invoke(remove, async ({ options, terminal }) => {
      const removed = await (
        await import('../api/state.js')
      ).stateRemove({ ...options, addresses });
      terminal.tell(removed.map((address) => `Forgot ${printable(address)}\n`).join(''));
    }),
  );
}
