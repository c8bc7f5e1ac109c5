import type { Command } from 'commander';
import type { StateImportResult } from '../api/index.js';
import { plural, printable } from '../report/style.js';
import { withLockTimeout } from './flags.js';
import { invoke } from './invocation.js';

/** The commands under `state` that move a deployment between stores. */
export function addTransferCommands(state: Command): void {
  const exported = state
    .command('export')
    .description('print the deployment, with its history, as a Pulumi version 3 deployment')
    .option('--no-history', 'leave out the history');
  exported.action(() =>
    invoke(exported, async ({ options, terminal }) => {
      terminal.print(await (await import('../api/transfer.js')).stateExport(options));
    }),
  );

  const imported = state
    .command('import')
    .description('store what "state export" printed')
    .argument('<file>', 'the export, or - for stdin')
    .option('--force', 'replace a state that is damaged, later or of another lineage');
  withLockTimeout(imported).action(async (file: string) => {
    // Read before `invoke` takes over the signals, so that Ctrl-C ends a wait for input.
    const from = file === '-' ? { text: await readInput() } : { file };
    await invoke(imported, async ({ flags, options, terminal }) => {
      const api = await import('../api/state-import.js');
      const result = await api.stateImport({ ...options, from });
      if (flags.json) terminal.printJson(result);
      else terminal.print(importText(result));
    });
  });
}

async function readInput(): Promise<string> {
  return (await import('node:stream/consumers')).text(process.stdin);
}

function importText({ revision, resources, pending, history, secrets }: StateImportResult): string {
  const lines = [
    `Imported ${plural(resources, 'resource')} and ${plural(history, 'record')} of history, as revision ${revision}.`,
    ...(pending > 0 ? [`"topoplan status" lists ${plural(pending, 'unfinished operation')}.`] : []),
    ...(secrets.length > 0
      ? [
          `An export holds no values for get_secret. This deployment needs ${secrets.join(', ')}.`,
          'Give each with "topoplan secrets set NAME" in this store, or in TOPOPLAN_SECRET_NAME.',
        ]
      : []),
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}
