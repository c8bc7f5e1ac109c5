import { rm, stat, truncate, utimes } from 'node:fs/promises';
import type { LockHolder } from '../../model/store.js';
import { unlessAbsent } from '../../model/absence.js';
import { createFile, numberedFiles, numberedPath, readIfPresent } from './durable-file.js';
import { liveHolder, lockedBy, type Claim } from './holder.js';
import { Tenure } from './tenure.js';

const ending = '.lock';

/**
 * A lock is the highest-numbered lock file of a folder, and its heartbeat is that file's time.
 * Taking over means creating the next number, which only one contender can do.
 */
export class FolderLock {
  readonly tenure: Tenure;
  readonly #folder: string;
  readonly #number: number;

  private constructor(folder: string, number: number, { leaseSeconds }: Claim, since: number) {
    this.#folder = folder;
    this.#number = number;
    this.tenure = new Tenure(leaseSeconds, since, () => this.#touch());
  }

  static async holder(folder: string): Promise<LockHolder | undefined> {
    return (await inspect(folder)).holder;
  }

  static async take(folder: string, deployment: string, claim: Claim): Promise<FolderLock> {
    for (;;) {
      const since = Date.now();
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
      return new FolderLock(folder, number + 1, claim, since);
    }
  }

  /** Puts a lock that nobody holds after the one with this id. */
  static async break(folder: string, id: string): Promise<boolean> {
    const { number, claim } = await inspect(folder);
    return claim?.id === id && createFile(numberedPath(folder, number + 1, ending), '');
  }

  /** Throws if the lock is no longer ours. */
  async confirm(): Promise<void> {
    if (!(await this.#isLatest())) this.tenure.lose();
    this.tenure.check();
  }

  /** The file stays, so that its number is never used again. Empty, it is free in a copy too. */
  async release(): Promise<void> {
    await this.tenure.end();
    await truncate(numberedPath(this.#folder, this.#number, ending)).catch(() => {});
  }

  async #isLatest(): Promise<boolean> {
    return (await numberedFiles(this.#folder, ending)).at(-1) === this.#number;
  }

  async #touch(): Promise<boolean> {
    if (!(await this.#isLatest())) return false;
    const time = new Date();
    await utimes(numberedPath(this.#folder, this.#number, ending), time, time);
    return true;
  }
}

async function inspect(
  folder: string,
): Promise<{ number: number; claim?: Claim; holder?: LockHolder }> {
  for (;;) {
    const number = (await numberedFiles(folder, ending)).at(-1);
    if (number === undefined) return { number: 0 };
    const path = numberedPath(folder, number, ending);
    const [text, status] = await Promise.all([readIfPresent(path), unlessAbsent(stat(path))]);
    if (text === undefined || !status) continue;
    if (text === '') return { number };
    const claim = JSON.parse(text) as Claim;
    return { number, claim, holder: liveHolder(claim, status.mtime, new Date()) };
  }
}
