import { writeDeployment } from '../formats/pulumi-writer.js';
import { withHistory, type CarriedRecord } from '../formats/state-export.js';
import { messageOf, warning } from '../model/diagnostic.js';
import type { Store } from '../model/store.js';
import { replay } from '../state/replay.js';
import { withCommand, type Command } from './command.js';
import { authorOf } from './deployment.js';
import { noKeys, parseRecord } from './history-records.js';
import type { CommonOptions } from './options.js';
import { loadProject, type Project } from './project.js';
import { readStored } from './stored-state.js';
import { storeOf } from './stores.js';

export interface StateExportOptions extends CommonOptions {
  /** Whether the records of history go with it. Default: true. */
  readonly history?: boolean;
}

/** The text of a Pulumi version 3 deployment, with its secrets encrypted. */
export function stateExport(options: StateExportOptions = {}): Promise<string> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const store = await storeOf(command, project);
    const stored = await readStored(command, project);
    const hasJournal = stored.entries.length > 0;
    const folded = hasJournal ? undefined : stored.snapshot;
    const { state, cipher } = replay(stored, command.passphrase, folded !== undefined);
    if (await store.holder(project.deployment)) {
      const message = 'A run holds the lock, so this export may soon be out of date.';
      command.report([warning('run-under-way', message)]);
    }
    // A journal is a revision of its own, and the resources that it made are born in that.
    const revision = state.revision + (hasJournal ? 1 : 0);
    const context = { ...authorOf(project), time: new Date(), cipher };
    const snapshot = folded ?? writeDeployment({ ...state, revision }, context);
    if (options.history === false) return snapshot;
    return withHistory(snapshot, await soundRecords(command, project, store, revision));
  });
}

async function soundRecords(
  command: Command,
  { deployment }: Project,
  store: Store,
  latest: number,
): Promise<CarriedRecord[]> {
  const records: CarriedRecord[] = [];
  for (const revision of await store.records(deployment)) {
    const text = revision > latest ? undefined : await store.record(deployment, revision);
    if (text === undefined) continue;
    try {
      parseRecord(text, revision, noKeys);
      records.push({ revision, text });
    } catch (thrown) {
      command.report([warning('damaged-history', `${messageOf(thrown)} It is left out.`)]);
    }
  }
  return records;
}
