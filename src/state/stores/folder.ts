import { open, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import type { Lease, LockHolder, Store, StoredText } from '../../model/store.js';
import {
  createFile,
  createFolder,
  numberedFiles,
  numberedPath,
  readIfPresent,
  syncFolder,
} from './durable-file.js';
import { FolderLock } from './folder-lock.js';
import { newClaim } from './holder.js';

const layoutFormat = 1;
const snapshotEnding = '.json';
const journalEnding = '.journal';

/** Keeps state in a folder. `docs/state.md` gives the layout. */
export class FolderStore implements Store {
  readonly #root: string;
  readonly #user: string;

  constructor(root: string, user: string) {
    this.#root = root;
    this.#user = user;
  }

  async read(deployment: string): Promise<StoredText> {
    await this.#checkFormat();
    return readLatest(this.#folderOf(deployment));
  }

  holder(deployment: string): Promise<LockHolder | undefined> {
    return FolderLock.holder(this.#folderOf(deployment));
  }

  async lock(deployment: string, purpose: string): Promise<Lease> {
    const isNew = !(await this.#checkFormat());
    const folder = this.#folderOf(deployment);
    await createFolder(folder);
    if (isNew) await createFile(this.#formatFile, `${JSON.stringify({ format: layoutFormat })}\n`);
    const lock = await FolderLock.take(folder, deployment, newClaim(this.#user, purpose));
    return new FolderLease(folder, lock);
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
    return this.#lock.signal;
  }

  load(): Promise<StoredText> {
    return readLatest(this.#folder);
  }

  /** The lock is confirmed afterwards too, as a successor may have read the journal meanwhile. */
  async append(revision: number, entries: readonly string[]): Promise<void> {
    await this.#lock.confirm();
    if (!this.#journal) {
      this.#journal = await open(numberedPath(this.#folder, revision, journalEnding), 'a');
      await syncFolder(this.#folder);
    }
    await this.#journal.appendFile(entries.map((entry) => `${entry}\n`).join(''));
    await this.#journal.datasync();
    await this.#lock.confirm();
  }

  /** Earlier revisions go, as they may show what has since been marked secret. */
  async commit(revision: number, snapshot: string): Promise<void> {
    await this.#lock.confirm();
    const folder = this.#folder;
    const earlier = await numberedFiles(folder, snapshotEnding);
    const follows = (earlier.at(-1) ?? 0) === revision - 1;
    if (!follows || !(await createFile(numberedPath(folder, revision, snapshotEnding), snapshot))) {
      throw failure('lock-lost', `Another run has changed state since revision ${revision - 1}.`);
    }
    await this.#closeJournal();
    const journals = await numberedFiles(folder, journalEnding);
    const obsolete = [
      ...earlier.map((old) => numberedPath(folder, old, snapshotEnding)),
      ...journals.map((old) => numberedPath(folder, old, journalEnding)),
    ];
    for (const path of obsolete) await rm(path, { force: true });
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
