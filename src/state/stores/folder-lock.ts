import { rm, stat, utimes } from 'node:fs/promises';
import type { LockHolder } from '../../model/store.js';
import { unlessAbsent } from '../../model/absence.js';
import { createFile, numberedFiles, numberedPath, readIfPresent } from './durable-file.js';
import { heartbeatMilliseconds, liveHolder, lockedBy, lockLost, type Claim } from './holder.js';

const ending = '.lock';

/**
 * A lock is the highest-numbered lock file of a folder, and its heartbeat is that file's time.
 * Taking over means creating the next number, which only one contender can do.
 */
export class FolderLock {
  readonly #folder: string;
  readonly #number: number;
  readonly #lost = new AbortController();
  readonly #timer: NodeJS.Timeout;
  #beat: Promise<void> = Promise.resolve();

  private constructor(folder: string, number: number) {
    this.#folder = folder;
    this.#number = number;
    this.#timer = setInterval(() => {
      // A beat that fails only lets the lease run out, which every write then finds.
      this.#beat = this.#touch(new Date()).catch(() => {});
    }, heartbeatMilliseconds).unref();
  }

  static async holder(folder: string): Promise<LockHolder | undefined> {
    return (await inspect(folder)).holder;
  }

  static async take(folder: string, deployment: string, claim: Claim): Promise<FolderLock> {
    for (;;) {
      const { number, holder } = await inspect(folder);
      if (holder) throw lockedBy(deployment, holder);
      if (!(await createFile(numberedPath(folder, number + 1, ending), JSON.stringify(claim))))
        continue;
      // A slow contender can create a number that was used and cleared away meanwhile.
      const numbers = await numberedFiles(folder, ending);
      if (numbers.at(-1) !== number + 1) continue;
      for (const old of numbers.slice(0, -1)) {
        await rm(numberedPath(folder, old, ending), { force: true });
      }
      return new FolderLock(folder, number + 1);
    }
  }

  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Throws if the lock is someone else's by now. */
  async confirm(): Promise<void> {
    const numbers = await numberedFiles(this.#folder, ending);
    if (numbers.at(-1) !== this.#number) this.#lost.abort(lockLost());
    this.signal.throwIfAborted();
  }

  /** The file stays, with a heartbeat long past, so that its number is never used again. */
  async release(): Promise<void> {
    clearInterval(this.#timer);
    await this.#beat;
    await this.#touch(new Date(0)).catch(() => {});
  }

  async #touch(time: Date): Promise<void> {
    await this.confirm();
    await utimes(numberedPath(this.#folder, this.#number, ending), time, time);
  }
}

async function inspect(folder: string): Promise<{ number: number; holder?: LockHolder }> {
  for (;;) {
    const number = (await numberedFiles(folder, ending)).at(-1);
    if (number === undefined) return { number: 0 };
    const path = numberedPath(folder, number, ending);
    const [text, status] = await Promise.all([readIfPresent(path), unlessAbsent(stat(path))]);
    if (text === undefined || !status) continue;
    return { number, holder: liveHolder(JSON.parse(text) as Claim, status.mtime) };
  }
}
