import { InvalidArgumentError, Option, type Command } from 'commander';
import type { RecoverOptions } from '../api/index.js';
import { repeatable, withLockTimeout } from './flags.js';
import { invoke } from './invocation.js';

/** The commands that settle an interrupted run. */
export function addRecoveryCommands(program: Command): void {
  const recover = program
    .command('recover')
    .description('say what became of interrupted operations')
    .addOption(
      new Option('--adopt <address=id>', 'it was created, with this id (repeatable)').argParser(
        parseAdoption,
      ),
    )
    .addOption(repeatable('--not-created <address>', 'it was not created'))
    .addOption(repeatable('--rerun <address>', 'it is safe to run again'))
    .option('--restore <file>', 'record the results that a failed run kept in this file');
  withLockTimeout(recover).action(() =>
    invoke<RecoverOptions>(recover, async ({ options, terminal }) => {
      await (await import('../api/recover.js')).recover(options);
      terminal.tell('Done. Run "topoplan plan" to see what is left.\n');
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
