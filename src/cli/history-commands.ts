import { InvalidArgumentError, type Command } from 'commander';
import type { Status } from '../api/index.js';
import { historyText, revisionText, runSummary } from '../report/history-text.js';
import { briefList } from '../report/listing.js';
import { plural, printable } from '../report/style.js';
import { act, present, withApproval, type ApplyFlags } from './change-commands.js';
import { exitCodes } from './exit-codes.js';
import { withAnalyzers, withLockTimeout, withRefresh, withReplace, withScope } from './flags.js';
import { invoke, type Invocation } from './invocation.js';

type RollbackFlags = ApplyFlags & { readonly out?: string };

/** The commands that tell of runs, past and present, and go back to one. */
export function addHistoryCommands(program: Command): void {
  const status = program
    .command('status')
    .description('show the last run, the lock and unfinished operations');
  status.action(() =>
    invoke(status, async ({ flags, options, terminal }) => {
      const found = await (await import('../api/status.js')).status(options);
      if (flags.json) terminal.printJson(found);
      else terminal.print(statusText(found));
    }),
  );

  const history = program
    .command('history')
    .description('list the revisions, or show the changes and logs of one')
    .argument('[revision]', 'its number', parseRevision);
  history.action((revision?: number) =>
    invoke(history, async ({ flags, options, terminal }) => {
      const api = await import('../api/history.js');
      const found = await (revision === undefined
        ? api.history(options)
        : api.historyShow({ ...options, revision }));
      if (flags.json) terminal.printJson(found);
      else terminal.print(Array.isArray(found) ? historyText(found) : revisionText(found));
    }),
  );

  const rollback = program
    .command('rollback')
    .description("plan, ask and act, from a revision's blueprint, inputs and placement")
    .argument('<revision>', 'its number', parseRevision)
    .option('--out <file>', 'save the plan, for apply, and do not act');
  withApproval(withLockTimeout(withReplace(withRefresh(withAnalyzers(withScope(rollback))))));
  rollback.action((revision: number, { out }: RollbackFlags) =>
    invoke<RollbackFlags>(rollback, (invocation) => rollBack(revision, invocation), {
      streamsEvents: out === undefined,
    }),
  );
}

async function rollBack(revision: number, invocation: Invocation<RollbackFlags>): Promise<number> {
  const { options, terminal } = invocation;
  const api = await import('../api/rollback.js');
  const remind = (): void =>
    terminal.tell(
      "\nA rollback does not change the project's files, so the next apply from them undoes it.\n",
    );
  if (options.out === undefined) {
    const code = await act(invocation, 'Roll back?', (approval) =>
      api.rollback({ ...options, ...approval, revision }),
    );
    remind();
    return code;
  }
  const result = await api.planRollback({ ...options, revision });
  present(result, invocation);
  remind();
  return result.isDenied ? exitCodes.denied : exitCodes.success;
}

function parseRevision(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give the number of a revision, as "topoplan history" lists it.');
}

function statusText(status: Status): string {
  const { deployment, revision, resources, lastRun, pending, halfDone, lock, others } = status;
  const lines = [
    `Deployment ${deployment}: revision ${revision}, ${plural(resources, 'resource')}.`,
    ...(lastRun ? [`Last run: ${runSummary(lastRun)} (revision ${lastRun.revision}).`] : []),
    ...(lock
      ? [
          `Locked by ${lock.user} on ${lock.host} (process ${lock.pid}) for ${lock.purpose}, since ${lock.since}.`,
          `The lock's id is ${lock.id}, and its last heartbeat was at ${lock.heartbeat}.`,
        ]
      : ['Not locked.']),
    pending.length === 0 ? 'No unfinished operations.' : 'Unfinished operations:',
    ...pending.map(({ address, operation }) => `  ${operation} ${address}`),
    ...(pending.length > 0 && !lock ? ['"topoplan recover" settles them.'] : []),
    ...(halfDone.length > 0 ? ['Nodes whose scripts are part way through:'] : []),
    ...halfDone.map(({ address, operation }) => `  ${address}, at ${operation}`),
    ...(others.length > 0 ? [`Other deployments in this store: ${briefList(others)}.`] : []),
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}
