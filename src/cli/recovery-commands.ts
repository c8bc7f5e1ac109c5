import { InvalidArgumentError, Option, type Command } from 'commander';
import type { RecoverOptions } from '../api/index.js';
import { recoveredText } from '../report/surgery-text.js';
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
    .addOption(repeatable('--mark-done <address>', 'its script did finish, so carry on after it'))
    .option('--restore <file>', 'record the results that a failed run kept in this file');
  withLockTimeout(recover).action(() =>
    invoke<RecoverOptions>(recover, async ({ flags, options, terminal }) => {
      const { askVerdict } = await import('./recovery-questions.js');
      const ask: RecoverOptions['ask'] = (it) => askVerdict(terminal, options.signal, it);
      const canAsk = terminal.canAsk && !flags.json;
      const { recover: settle } = await import('../api/recover.js');
      const recovered = await settle({ ...options, ...(canAsk && { ask }) });
      if (flags.json) terminal.printJson(recovered);
      else terminal.tell(recoveredText(recovered));
    }),
  );

  const unlock = program
    .command('unlock')
    .description("break the deployment's lock")
    .argument('<id>', 'of the lock, as "topoplan status" shows it')
    .option('--force', 'even if its holder is still running');
  unlock.action((id: string) =>
    invoke(unlock, async ({ options, terminal }) => {
      await (await import('../api/unlock.js')).unlock({ ...options, id });
      terminal.tell('The lock is free.\n');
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
