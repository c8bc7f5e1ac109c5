import { Connections } from '../engine/connections.js';
import { interruptionsOf, requireRecovered, type Interruption } from '../engine/interruptions.js';
import { settlePending, type Verdict } from '../engine/recovery.js';
import type { Restored } from '../engine/restoration.js';
import { TopoplanError } from '../model/diagnostic.js';
import type { Journal } from '../model/store.js';
import { withCommand, type Command } from './command.js';
import { withLock } from './deployment.js';
import { loadStateDrivers } from './drivers.js';
import type { CommonOptions, LockOptions } from './options.js';
import { loadProject } from './project.js';
import { restore } from './restore.js';

export type { Interruption, Verdict };

export interface RecoverOptions extends CommonOptions, LockOptions {
  /** Interrupted creations that did happen, with the id that the provider imports each by. */
  readonly adopt?: readonly { readonly address: string; readonly id: string }[];
  /** Interrupted creations that did not happen. */
  readonly notCreated?: readonly string[];
  /** Interrupted operations that are safe to repeat. */
  readonly rerun?: readonly string[];
  /** Interrupted scripts that did finish. */
  readonly markDone?: readonly string[];
  /** A file of results that a run could not record. It comes before any verdict. */
  readonly restore?: string;
  /** With none of the above: gives the verdict on each operation in turn, or none to pass it over. */
  readonly ask?: (interruption: Interruption) => Promise<Verdict | undefined>;
}

export type RecoverResult = {
  readonly restored: readonly Restored[];
  /** The addresses or names that were given a verdict. */
  readonly settled: readonly string[];
};

/** Records what became of interrupted operations. Given no verdict, it throws for those that need one. */
export function recover(options: RecoverOptions = {}): Promise<RecoverResult> {
  const { adopt = [], notCreated = [], rerun = [], markDone = [], restore: file, ask } = options;
  const verdicts: Verdict[] = [
    ...adopt.map(({ address, id }) => ({ kind: 'adopt', address, id }) as const),
    ...notCreated.map((address) => ({ kind: 'not-created', address }) as const),
    ...rerun.map((address) => ({ kind: 'rerun', address }) as const),
    ...markDone.map((address) => ({ kind: 'mark-done', address }) as const),
  ];
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const lock = { ...options, purpose: 'recover' };
    const restored =
      file === undefined
        ? []
        : await withLock(command, project, lock, (it) => restore(command, project, it, file));
    if (file !== undefined && verdicts.length === 0) return { restored, settled: [] };

    return withLock(command, project, lock, async (locked) => {
      await loadStateDrivers(command, project, locked.state);
      if (verdicts.length === 0 && !ask) requireRecovered(command, locked.state);
      const { result, state } = await locked.record(async (journal) => {
        if (verdicts.length === 0 && ask) return askInTurn(command, journal, ask);
        await settlePending(command, new Connections(command), journal, verdicts);
        return verdicts.map(({ address }) => address);
      });
      if (verdicts.length === 0) requireRecovered(command, state);
      return { restored, settled: result };
    });
  });
}

/** Each answer is recorded at once. After one that cannot be, such as a wrong id, it asks again. */
async function askInTurn(
  command: Command,
  journal: Journal,
  ask: NonNullable<RecoverOptions['ask']>,
): Promise<string[]> {
  const connections = new Connections(command);
  const settled: string[] = [];
  for (const found of interruptionsOf(command, journal.ledger.toState())) {
    const interruption = { ...found, description: command.redactor.redact(found.description) };
    for (let verdict = await ask(interruption); verdict; verdict = await ask(interruption)) {
      try {
        await settlePending(command, connections, journal, [verdict]);
        settled.push(verdict.address);
        break;
      } catch (thrown) {
        if (!(thrown instanceof TopoplanError) || journal.signal.aborted) throw thrown;
        command.report(thrown.diagnostics.map((it) => ({ ...it, severity: 'warning' })));
      }
    }
  }
  return settled;
}
