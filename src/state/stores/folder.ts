import { open, readdir, rm, stat, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessAbsent } from '../../model/absence.js';
import { failure } from '../../model/diagnostic.js';
import type { Lease, LockHolder, Store, StoredText, StoreOptions } from '../../model/store.js';
import {
  createFile,
  createFolder,
  numberedFiles,
  numberedPath,
  readIfPresent,
  removeDrafts,
  replaceFile,
  syncFolder,
} from './durable-file.js';
import { FolderLock } from './folder-lock.js';
import { newClaim } from './holder.js';

const layoutFormat = 1;
const snapshotEnding = '.json';
const journalEnding = '.journal';
const recordEnding = '.record';

/** Keeps state in a folder. `docs/state.md` gives the layout. */
export class FolderStore implements Store {
  readonly #root: string;
  readonly #options: StoreOptions;

  constructor(root: string, options: StoreOptions) {
    this.#root = root;
    this.#options = options;
  }

  async read(deployment: string): Promise<StoredText> {
    await this.#checkFormat();
    return readLatest(this.#folderOf(deployment));
  }

  async deployments(): Promise<string[]> {
    await this.#checkFormat();
    const entries = await unlessAbsent(readdir(this.#folderOf(''), { withFileTypes: true }));
    return (entries ?? [])
      .filter((it) => it.isDirectory())
      .map(({ name }) => name)
      .toSorted();
  }

  records(deployment: string): Promise<number[]> {
    return numberedFiles(historyIn(this.#folderOf(deployment)), recordEnding);
  }

  record(deployment: string, revision: number): Promise<string | undefined> {
    return readIfPresent(
      numberedPath(historyIn(this.#folderOf(deployment)), revision, recordEnding),
    );
  }

  holder(deployment: string): Promise<LockHolder | undefined> {
    return FolderLock.holder(this.#folderOf(deployment));
  }

  async lock(deployment: string, purpose: string): Promise<Lease> {
    const isNew = !(await this.#checkFormat());
    const folder = this.#folderOf(deployment);
    await createFolder(folder);
    if (isNew) await createFile(this.#formatFile, `${JSON.stringify({ format: layoutFormat })}\n`);
    const lock = await FolderLock.take(folder, deployment, newClaim(this.#options, purpose));
    await removeEmptyJournals(folder);
    // A draft would outlive a change of passphrase.
    await removeDrafts(folder, snapshotEnding);
    await removeDrafts(historyIn(folder), recordEnding);
    return new FolderLease(folder, lock);
  }

  unlock(deployment: string, id: string): Promise<boolean> {
    return FolderLock.break(this.#folderOf(deployment), id);
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  get #formatFile(): string {
    return join(this.#root, 'format.json');
  }

  #folderOf(deployment: string): string {
    return join(this.#root, 'deployments', deployment);
  }

  /** Tells whether the store exists. */
  async #checkFormat(): Promise<boolean> {
    const text = await readIfPresent(this.#formatFile);
    if (text === undefined) return false;
    if (/"format":\s*(\d+)/.exec(text)?.[1] === String(layoutFormat)) return true;
    throw failure('newer-format', `${this.#formatFile} names a layout that this topoplan lacks.`, {
      hint: `It reads format ${layoutFormat}. Upgrade it.`,
    });
  }
}

function historyIn(folder: string): string {
  return join(folder, 'history');
}

/** An earlier holder may have one open, and must not write into the journal of its successor. */
async function removeEmptyJournals(folder: string): Promise<void> {
  for (const revision of await numberedFiles(folder, journalEnding)) {
    const path = numberedPath(folder, revision, journalEnding);
    if ((await unlessAbsent(stat(path)))?.size === 0) await rm(path, { force: true });
  }
}

/** A commit may clear files away during the read, in which case the read starts again. */
async function readLatest(folder: string): Promise<StoredText> {
  const latest = async (): Promise<number> =>
    (await numberedFiles(folder, snapshotEnding)).at(-1) ?? 0;
  for (;;) {
    const revision = await latest();
    const snapshot = await readIfPresent(numberedPath(folder, revision, snapshotEnding));
    const journal = await readIfPresent(numberedPath(folder, revision, journalEnding));
    const lastJournal = (await numberedFiles(folder, journalEnding)).at(-1) ?? 0;
    if ((await latest()) !== revision) continue;
    if (lastJournal > revision) {
      const missing = numberedPath(folder, lastJournal, snapshotEnding);
      throw failure('damaged-state', `${missing} is missing, but its journal is there.`, {
        hint: 'Restore it from a backup.',
      });
    }
    // A torn last entry is handed on with the rest, for its checksum to give it away.
    const entries = journal ? journal.replace(/\n$/, '').split('\n') : [];
    return { revision, snapshot, entries };
  }
}

class FolderLease implements Lease {
  readonly #folder: string;
  readonly #lock: FolderLock;
  #journal: FileHandle | undefined;

  constructor(folder: string, lock: FolderLock) {
    this.#folder = folder;
    this.#lock = lock;
  }

  get signal(): AbortSignal {
    return this.#lock.tenure.signal;
  }

  check(): void {
    this.#lock.tenure.check();
  }

  load(): Promise<StoredText> {
    return readLatest(this.#folder);
  }

  /** The lock is confirmed afterwards too, as a successor may have read the journal meanwhile. */
  async append(revision: number, entries: readonly string[]): Promise<void> {
    await this.#lock.confirm();
    if (!this.#journal) {
      this.#journal = await open(numberedPath(this.#folder, revision, journalEnding), 'ax');
      await syncFolder(this.#folder);
    }
    await this.#journal.appendFile(entries.map((entry) => `${entry}\n`).join(''));
    await this.#journal.datasync();
    await this.#lock.confirm();
  }

  async commit(revision: number, snapshot: string, latest: number): Promise<void> {
    await this.#lock.confirm();
    const folder = this.#folder;
    const earlier = await numberedFiles(folder, snapshotEnding);
    const follows = (earlier.at(-1) ?? 0) === latest;
    if (!follows || !(await createFile(numberedPath(folder, revision, snapshotEnding), snapshot))) {
      throw failure('lock-lost', `Another run has changed state since revision ${latest}.`);
    }
    await this.#closeJournal();
    const journals = (await numberedFiles(folder, journalEnding)).filter((old) => old < revision);
    const obsolete = [
      ...earlier.map((old) => numberedPath(folder, old, snapshotEnding)),
      ...journals.map((old) => numberedPath(folder, old, journalEnding)),
    ];
    for (const path of obsolete) await rm(path, { force: true });
  }

  async putRecord(revision: number, text: string): Promise<void> {
    await this.#lock.confirm();
    await createFolder(historyIn(this.#folder));
    await replaceFile(numberedPath(historyIn(this.#folder), revision, recordEnding), text);
  }

  async removeRecords(revisions: readonly number[]): Promise<void> {
    await this.#lock.confirm();
    for (const revision of revisions) {
      await rm(numberedPath(historyIn(this.#folder), revision, recordEnding), { force: true });
    }
  }

  async release(): Promise<void> {
    await this.#closeJournal().catch(() => {});
    await this.#lock.release();
  }

  async #closeJournal(): Promise<void> {
    const journal = this.#journal;
    this.#journal = undefined;
    await journal?.close();
  }
}
