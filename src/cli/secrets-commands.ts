import type { Command } from 'commander';
import { failure } from '../model/diagnostic.js';
import { printable } from '../report/style.js';
import { withLockTimeout } from './flags.js';
import { invoke, type Invocation } from './invocation.js';

/** The commands that keep the values behind `get_secret`. */
export function addSecretsCommands(program: Command): void {
  const secrets = program.command('secrets').description('keep the values behind get_secret');
  for (const add of [addSet, addList, addRemove, addImport, addRotate]) add(secrets);
}

function addSet(secrets: Command): void {
  // The parser's own refusals would print a value that is given by mistake.
  const set = secrets
    .command('set')
    .description('store a secret from stdin, a file or a prompt')
    .argument('<name>')
    .option('--file <file>', "take the file's whole text")
    .allowExcessArguments()
    .allowUnknownOption();
  withLockTimeout(set).action((name: string) =>
    invoke<{ file?: string }>(set, async (invocation) => {
      const { flags, options, terminal } = invocation;
      if (set.args.length > 1) {
        throw failure('invalid-option', '"secrets set" takes a name, and no value or other word.', {
          hint: 'Others can see a command line. Pipe the value in, pass --file, or type it at the prompt.',
        });
      }
      const read = async (): Promise<string> =>
        (await ask(invocation, `Value of ${name}`)) ?? readPiped(options.signal);
      const value = flags.file === undefined ? read : undefined;
      await (await import('../api/secrets.js')).secretsSet({ ...options, name, value });
      terminal.tell(`Stored ${name}\n`);
    }),
  );
}

function addList(secrets: Command): void {
  const list = secrets.command('list').description('list the names, and when each was last set');
  list.action(() =>
    invoke(list, async ({ flags, options, terminal }) => {
      const listed = await (await import('../api/secrets.js')).secretsList(options);
      const width = listed.reduce((most, { name }) => Math.max(most, name.length), 0);
      const lines = listed.map(({ name, updated }) => `${name.padEnd(width)}  ${updated}`);
      if (flags.json) terminal.printJson(listed);
      else terminal.print(lines.map((line) => `${printable(line)}\n`).join(''));
    }),
  );
}

function addRemove(secrets: Command): void {
  const remove = secrets.command('rm').description('remove secrets').argument('<name...>');
  withLockTimeout(remove).action((names: string[]) =>
    invoke(remove, async ({ options, terminal }) => {
      await (await import('../api/secrets.js')).secretsRemove({ ...options, names });
      terminal.tell(names.map((name) => `Removed ${printable(name)}\n`).join(''));
    }),
  );
}

function addImport(secrets: Command): void {
  const command = secrets
    .command('import')
    .description('store the secrets in a file of "cfy secrets export"')
    .argument('<file>')
    .option('--tenant <name>', "take this tenant's secrets and the global ones")
    .option('--overwrite', 'replace secrets that have other values');
  withLockTimeout(command).action((file: string) =>
    invoke(command, async (invocation) => {
      const { flags, options, terminal } = invocation;
      const passphrase = (): Promise<string | undefined> =>
        ask(invocation, `Passphrase of ${printable(file)}`);
      const { secretsImport } = await import('../api/secrets.js');
      const names = await secretsImport({ ...options, file, passphrase });
      if (flags.json) terminal.printJson(names);
      else
        terminal.tell(names.map((name) => `Stored ${name}\n`).join('') || 'Nothing to import.\n');
    }),
  );
}

function addRotate(secrets: Command): void {
  const rotate = secrets
    .command('rotate')
    .description('seal the whole store under TOPOPLAN_NEW_PASSPHRASE, or one that you type')
    .allowExcessArguments()
    .allowUnknownOption();
  withLockTimeout(rotate).action(() =>
    invoke(rotate, async (invocation) => {
      const { flags, options, terminal } = invocation;
      if (rotate.args.length > 0) {
        throw failure('invalid-option', '"secrets rotate" takes no passphrase or other word.', {
          hint: 'Set TOPOPLAN_NEW_PASSPHRASE, or type it at the prompt.',
        });
      }
      const newPassphrase = async (): Promise<string | undefined> => {
        const typed = await ask(invocation, 'New passphrase');
        if (!typed || typed === (await ask(invocation, 'Once more'))) return typed;
        throw failure(
          'passphrases-differ',
          'The two passphrases differ. Nothing has been changed.',
        );
      };
      const { secretsRotate } = await import('../api/rotation.js');
      const rotated = await secretsRotate({ ...options, newPassphrase });
      if (flags.json) terminal.printJson(rotated);
      terminal.tell(
        `Sealed anew: deployments ${rotated.deployments.length}, shared secrets ${rotated.secrets}, records of history ${rotated.records}.\n` +
          'Set TOPOPLAN_PASSPHRASE to the new passphrase wherever this store is used.\n' +
          'Saved plans, exports, rescue files and backups still open with the old one.\n',
      );
    }),
  );
}

/** Undefined where there is no terminal to ask at. */
async function ask(
  { terminal, options }: Invocation<unknown>,
  question: string,
): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  return (await import('./hidden-prompt.js')).askHidden(terminal, question, options.signal);
}

/** Without the line break that `echo` adds. */
async function readPiped(signal: AbortSignal): Promise<string> {
  const { addAbortSignal } = await import('node:stream');
  const { buffer } = await import('node:stream/consumers');
  const { decodeText } = await import('../api/text-file.js');
  const bytes = await buffer(addAbortSignal(signal, process.stdin)).catch((cause: unknown) => {
    throw signal.aborted ? failure('interrupted', 'Nothing has been changed.') : cause;
  });
  return decodeText(bytes, 'The value').replace(/\r?\n$/, '');
}
