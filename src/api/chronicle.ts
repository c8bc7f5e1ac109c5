import { hostname } from 'node:os';
import type { Applied, HistoryRecord } from '../formats/history-record.js';
import { readDeployment } from '../formats/pulumi-reader.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { messageOf, warning } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import type { RecordedChange } from '../model/history.js';
import { emptyState, type State } from '../model/state.js';
import type { Lease } from '../model/store.js';
import type { Cipher } from '../state/cipher.js';
import { changesBetween } from '../state/state-changes.js';
import type { Command } from './command.js';
import { keysOf, readRecord, writeRecord } from './history-records.js';
import type { Project } from './project.js';
import { redacted, RunNotes } from './run-notes.js';
import { storeOf, userOf } from './stores.js';
import { version } from './version.js';

export interface Occasion {
  readonly command: Command;
  readonly project: Project;
  readonly lease: Lease;
  /** That of the deployment's state. */
  readonly cipher: Cipher;
  /** The command: `apply`, `state mv`. */
  readonly purpose: string;
  readonly saved: SavedPlan | undefined;
  /** The revision that the run builds on, if that is not the one before its own. */
  readonly previous?: number | null;
}

/** Writes the history of one run. */
export class Chronicle {
  readonly #occasion: Occasion;
  readonly started = new Date().toISOString();
  readonly #notes = new RunNotes();

  constructor(occasion: Occasion) {
    this.#occasion = occasion;
    occasion.command.listeners.add(this.#notes.hear);
  }

  /** Notes what an interrupted run did, while its journal still shows it. Never throws. */
  async closeInterrupted(replayed: State, opener = this.#occasion.cipher): Promise<void> {
    const { command, project, lease, cipher } = this.#occasion;
    const revision = replayed.revision + 1;
    await this.#attempt(`The record of revision ${revision} could not be completed`, async () => {
      const store = await storeOf(command, project);
      const record = await readRecord(store, project, revision, keysOf(command, cipher));
      if (!record) return;
      const { snapshot } = await lease.load();
      const before = snapshot === undefined ? emptyState : readDeployment(snapshot).decode(opener);
      const changes = inOrder(changesBetween(before, replayed));
      await writeRecord(lease, { ...record, changes }, cipher);
    });
  }

  /** Before the run's first journal entry, so that a run that is killed has a record too. */
  async open(revision: number): Promise<void> {
    const { lease, cipher } = this.#occasion;
    await writeRecord(lease, this.#opening(revision), cipher);
  }

  /** After the commit, or with equal revisions after a run that recorded nothing. Never throws. */
  async close(before: State, after: State): Promise<void> {
    const { command, project, lease, cipher, saved } = this.#occasion;
    command.listeners.delete(this.#notes.hear);
    const record = after.revision === before.revision ? undefined : this.#closing(before, after);
    if (record) {
      await this.#attempt(`State is stored, but not the record of revision ${after.revision}`, () =>
        writeRecord(lease, record, cipher),
      );
    }
    await this.#attempt('Old records of history could not be removed', async () => {
      const kept = await (await storeOf(command, project)).records(project.deployment);
      const expired = kept.slice(0, -project.history);
      if (expired.length > 0) await lease.removeRecords(expired);
    });
    if (!saved || !command.redactor.mustSeal) return;
    await this.#attempt('History could not be cleared of what is now secret', async () => {
      const { clearHistory } = await import('./history-secrecy.js');
      await clearHistory({ ...this.#occasion, saved }, before, after);
    });
  }

  #opening(revision: number): HistoryRecord {
    const { command, purpose, saved, previous = revision - 1 } = this.#occasion;
    return {
      revision,
      command: purpose,
      user: userOf(command),
      host: hostname(),
      version,
      started: this.started,
      ended: null,
      outcome: 'interrupted',
      changes: [],
      errors: [],
      logs: [],
      cut: null,
      previous: previous === 0 ? null : previous,
      applied: saved && (saved.sources || saved.plan.goal === 'destroy') ? appliedBy(saved) : null,
      clearedOf: null,
    };
  }

  #closing(before: State, after: State): HistoryRecord {
    const { command, saved } = this.#occasion;
    const changes = inOrder(
      saved ? [...besidesSteps(saved), ...this.#notes.steps] : changesBetween(before, after),
    );
    return {
      ...this.#opening(after.revision),
      ...redacted(this.#notes.output, command.redactor),
      ended: new Date().toISOString(),
      outcome: this.#notes.ending(changes),
      changes,
    };
  }

  async #attempt(complaint: string, work: () => Promise<void>): Promise<void> {
    await work().catch((thrown: unknown) => {
      const message = `${complaint}: ${messageOf(thrown)}`;
      this.#occasion.command.report([warning('history-failed', message)]);
    });
  }
}

function appliedBy({ plan, sources, decisions, basis }: SavedPlan): Applied {
  const isDestroy = plan.goal === 'destroy';
  return {
    isDestroy,
    sources: isDestroy ? null : sources,
    placements: decisions.placements,
    secretNames: Object.keys(basis.secrets),
  };
}

function besidesSteps({ plan }: SavedPlan): RecordedChange[] {
  return [
    ...plan.moves.map(
      ({ from, to }) => ({ address: to, action: 'move', outcome: 'done', from }) as const,
    ),
    ...plan.deferred.map(
      ({ address }) => ({ address, action: 'plan', outcome: 'deferred' }) as const,
    ),
  ];
}

/** The steps of one resource stay in the order in which they ended. */
function inOrder(changes: readonly RecordedChange[]): RecordedChange[] {
  return changes.toSorted((a, b) => compareText(a.address, b.address));
}
