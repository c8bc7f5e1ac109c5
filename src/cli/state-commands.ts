import { InvalidArgumentError, Option, type Command } from 'commander';
import type { RecoverOptions, Status } from '../api/index.js';
import { formatJson } from '../model/json.js';
import { outputsText } from '../report/outputs-text.js';
import { plural, printable } from '../report/style.js';
import { repeatable, withLockTimeout } from './flags.js';
import { invoke } from './invocation.js';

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

  const status = program.command('status').description('show the lock and unfinished operations');
  status.action(() =>
    invoke(status, async ({ flags, options, terminal }) => {
      const found = await (await import('../api/status.js')).status(options);
      if (flags.json) terminal.printJson(found);
      else terminal.print(statusText(found));
    }),
  );

  const recover = program
    .command('recover')
    .description('say what became of interrupted operations')
    .addOption(
      new Option('--adopt <address=id>', 'it was created, with this id (repeatable)').argParser(
        parseAdoption,
      ),
    )
    .addOption(repeatable('--not-created <address>', 'it was not created'))
    .addOption(repeatable('--rerun <address>', 'it is safe to run again'));
  withLockTimeout(recover).action(() =>
    invoke<RecoverOptions>(recover, async ({ options, terminal }) => {
      await (await import('../api/recover.js')).recover(options);
      terminal.tell('Done. Run "topoplan plan" to see what is left.\n');
    }),
  );

  addSurgery(program.command('state').description('list, export or forget what state holds'));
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

  const exported = state.command('export').description('print a Pulumi version 3 deployment');
  exported.action(() =>
    invoke(exported, async ({ options, terminal }) => {
      terminal.print(await (await import('../api/state.js')).stateExport(options));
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

type Adoptions = NonNullable<RecoverOptions['adopt']>;

/** Both a key in the address and the id may hold an equals sign. */
function parseAdoption(text: string, earlier: Adoptions | undefined): Adoptions {
  const [, address, id] = /^([^=[]+(?:\[.*?\])?)=(.+)$/s.exec(text) ?? [];
  if (address === undefined || id === undefined)
    throw new InvalidArgumentError('Write ADDRESS=ID.');
  return [...(earlier ?? []), { address, id }];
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
