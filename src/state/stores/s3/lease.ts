import { failure, messageOf } from '../../../model/diagnostic.js';
import type { Lease, StoredText } from '../../../model/store.js';
import type { Bucket } from './bucket.js';
import type { Head } from './head.js';
import { dataFolder, isObsolete, newDataName, partName, recordKey, type Origin } from './layout.js';
import type { S3Lock } from './lock.js';
import { readLatest } from './reading.js';

/** Up to this many characters of entries ride in the head, so that most appends take one request. */
const tailLength = 4096;

/** Data is written first, under a new name, and counts only once the head names it. */
export class S3Lease implements Lease {
  readonly #bucket: Bucket;
  readonly #deployment: string;
  readonly #lock: S3Lock;

  constructor(bucket: Bucket, deployment: string, lock: S3Lock) {
    this.#bucket = bucket;
    this.#deployment = deployment;
    this.#lock = lock;
  }

  get signal(): AbortSignal {
    return this.#lock.tenure.signal;
  }

  check(): void {
    this.#lock.check();
  }

  load(): Promise<StoredText> {
    return readLatest(this.#bucket, this.#deployment);
  }

  append(revision: number, entries: readonly string[]): Promise<void> {
    return this.#lock.update(async (head) => {
      expectRevision(head, revision);
      const tail = [...head.tail, ...entries];
      const text = tail.join('\n');
      if (text.length <= tailLength) return { ...head, tail };
      const { name, parts } = head.journal ?? { name: newDataName(head), parts: 0 };
      await this.#putData(partName(name, parts), text);
      return { ...head, journal: { name, parts: parts + 1 }, tail: [] };
    });
  }

  async commit(revision: number, text: string, latest: number): Promise<void> {
    this.check();
    expectRevision(this.#lock.head, latest);
    const origin = { revision, term: this.#lock.head.term };
    const snapshot = `${newDataName(origin)}.json`;
    await this.#putData(snapshot, text);
    await this.#lock.update((head) => {
      expectRevision(head, latest);
      return { ...head, revision, snapshot, journal: null, tail: [] };
    });
    await this.#clear(origin).catch((cause: unknown) => {
      const message = `Revision ${revision} is stored, but earlier ones could not be removed: ${messageOf(cause)}`;
      throw failure('store-failed', message, { cause });
    });
  }

  /** The tag is read before the lock is confirmed, so a successor's record is never replaced. */
  async putRecord(revision: number, text: string): Promise<void> {
    const key = recordKey(this.#deployment, revision);
    for (;;) {
      const found = await this.#bucket.get(key, this.#lock.check);
      await this.#lock.confirm();
      if (found?.text === text) return;
      if (await this.#bucket.put(key, text, found?.tag, this.#lock.check)) return;
    }
  }

  async removeRecords(revisions: readonly number[]): Promise<void> {
    await this.#lock.confirm();
    const keys = revisions.map((revision) => recordKey(this.#deployment, revision));
    await this.#bucket.remove(keys, this.#lock.check);
  }

  release(): Promise<void> {
    return this.#lock.release();
  }

  /** Nobody else has the name, so a refusal should mean that an earlier attempt succeeded. */
  async #putData(name: string, text: string): Promise<void> {
    const key = dataFolder(this.#deployment) + name;
    if (await this.#bucket.put(key, text, undefined, this.#lock.check)) return;
    if ((await this.#bucket.get(key, this.#lock.check))?.text === text) return;
    await this.#lock.confirm();
    throw failure('store-failed', `The server refused to create ${this.#bucket.urlOf(key)}.`);
  }

  async #clear(committed: Origin): Promise<void> {
    const folder = dataFolder(this.#deployment);
    const names = await this.#bucket.list(folder);
    const obsolete = names.filter((name) => isObsolete(name, committed));
    await this.#bucket.remove(obsolete.map((name) => folder + name));
  }
}

function expectRevision(head: Head, revision: number): void {
  if (head.revision === revision) return;
  throw failure('lock-lost', `Another run has changed state since revision ${revision}.`);
}
