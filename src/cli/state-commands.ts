import type { Command } from 'commander';
import { formatJson } from '../model/json.js';
import { outputsText } from '../report/outputs-text.js';
import { printable } from '../report/style.js';
import { adoptionText, importText, moveText, storedText } from '../report/surgery-text.js';
import { exitCodes } from './exit-codes.js';
import { inputsOption, repeatable, withInputs, withLockTimeout } from './flags.js';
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
  addImport(program);
  addAdopt(program);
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

  const show = state
    .command('show')
    .description('print what state holds of a resource, or of a node')
    .argument('<address>')
    .option('--show-sensitive', 'print sensitive values');
  show.action((address: string) =>
    invoke(show, async ({ flags, options, terminal }) => {
      const resources = await (await import('../api/state.js')).stateShow({ ...options, address });
      if (flags.json) terminal.printJson(resources);
      else terminal.print(resources.map(storedText).join('\n'));
    }),
  );

  const move = state
    .command('mv')
    .description('give a resource, or a whole node, another address')
    .argument('<from>')
    .argument('<to>');
  withLockTimeout(withInputs(move)).action((from: string, to: string) =>
    invoke(move, async ({ flags, options, terminal }) => {
      const moves = await (await import('../api/move.js')).stateMove({ ...options, from, to });
      if (flags.json) terminal.printJson(moves);
      else terminal.tell(moves.map(moveText).join(''));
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

function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('take an object that exists into state, as a resource of the blueprint')
    .argument('<address>')
    .argument('<id>', 'what its provider imports it by');
  withLockTimeout(withInputs(command)).action((address: string, id: string) =>
    invoke(command, async ({ flags, options, terminal }) => {
      const { importResource } = await import('../api/import.js');
      const imported = await importResource({ ...options, address, id });
      if (flags.json) terminal.printJson(imported);
      else terminal.tell(importText(imported));
    }),
  );
}

function addAdopt(program: Command): void {
  const command = program
    .command('adopt')
    .description('take over a deployment that a Cloudify Manager has made')
    .argument('<file>', 'its node instances, as JSON')
    .option('--dry-run', 'show what would be adopted, and store nothing')
    .addOption(repeatable('--id <address=id>', 'import a resource by this id'))
    .addOption(repeatable('--skip <address>', 'leave a resource for the next apply to create'))
    .addOption(inputsOption())
    .option('--detailed-exitcode', 'exit 2 if the next plan has changes');
  withLockTimeout(command).action((file: string) =>
    invoke<{ detailedExitcode?: boolean }>(command, async (invocation) => {
      const { flags, options, terminal } = invocation;
      const { adopt } = await import('../api/adopt.js');
      const { plan, ...adopted } = await adopt({ ...options, file });
      const { hasChanges, summary, deferred } = plan;
      if (flags.json)
        terminal.printJson({ ...adopted, hasChanges, summary: { ...summary }, deferred });
      else {
        terminal.tell(adoptionText(adopted, hasChanges));
        terminal.print(plan.text({ color: terminal.color }));
      }
      return flags.detailedExitcode && hasChanges ? exitCodes.changes : exitCodes.success;
    }),
  );
}
