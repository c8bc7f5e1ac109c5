import type { HistoryRecord } from '../formats/history-record.js';
import { diagnosticsOf, warning } from '../model/diagnostic.js';
import type { Run } from '../model/history.js';
import type { LockHolder, Store, StoredText } from '../model/store.js';
import { replay } from '../state/replay.js';
import { changesBetween } from '../state/state-changes.js';
import type { ListedRevision, Revision } from './history.js';
import type { Command } from './command.js';
import { missingRevision, noKeys, parseRecord } from './history-records.js';
import type { Project } from './project.js';
import { storeOf } from './stores.js';

export async function openHistory(command: Command, project: Project): Promise<History> {
  const store = await storeOf(command, project);
  return new History(command, project, store, await store.holder(project.deployment));
}

/** Reads records without a key or a lock. */
class History {
  readonly holder: LockHolder | undefined;
  readonly #command: Command;
  readonly #project: Project;
  readonly #store: Store;
  #stored: Promise<StoredText> | undefined;

  constructor(command: Command, project: Project, store: Store, holder: LockHolder | undefined) {
    this.holder = holder;
    this.#command = command;
    this.#project = project;
    this.#store = store;
  }

  revisions(): Promise<number[]> {
    return this.#store.records(this.#project.deployment);
  }

  async show(revision: number): Promise<Revision> {
    const text = await this.#store.record(this.#project.deployment, revision);
    if (text === undefined) throw await missingRevision(this.#store, this.#project, revision);
    return this.#runOf(parseRecord(text, revision, noKeys));
  }

  /** A record that cannot be read is a warning, so that it does not hide the others. */
  async list(revision: number): Promise<ListedRevision | undefined> {
    const text = await this.#store.record(this.#project.deployment, revision);
    if (text === undefined) return undefined;
    try {
      const run = await this.#runOf(parseRecord(text, revision, noKeys));
      const { errors: _errors, logs: _logs, cut: _cut, ...listed } = run;
      return listed;
    } catch (thrown) {
      const found = diagnosticsOf(thrown);
      this.#command.report(found.map(({ code, message }) => warning(code, message)));
      return undefined;
    }
  }

  /** The changes of a run that has not ended are still in its journal. */
  async #runOf(record: HistoryRecord): Promise<Run> {
    const { previous: _previous, applied: _applied, clearedOf: _clearedOf, ...run } = record;
    if (run.ended !== null) return run;
    const stored = await (this.#stored ??= this.#store.read(this.#project.deployment));
    if (stored.revision + 1 !== run.revision) return run;
    const { passphrase } = this.#command;
    const before = replay({ ...stored, entries: [] }, passphrase, true).state;
    const changes = changesBetween(before, replay(stored, passphrase, true).state);
    const { holder } = this;
    const isRunning = holder?.host === run.host && holder.since <= run.started;
    return { ...run, changes, outcome: isRunning ? 'running' : run.outcome };
  }
}
