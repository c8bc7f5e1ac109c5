import { lockedBy, type Claim } from '../holder.js';
import { Tenure } from '../tenure.js';
import type { Bucket } from './bucket.js';
import { firstHead, readHead, swapHead, type Head, type TaggedHead } from './head.js';

type Change = (head: Head) => Head | Promise<Head>;

/** A lock that cannot be given back lapses by itself. */
const releaseMilliseconds = 5_000;

/** A claim in a deployment's head, and with it the right to replace that head. */
export class S3Lock {
  readonly tenure: Tenure;
  readonly #bucket: Bucket;
  readonly #deployment: string;
  readonly #id: string;
  #known: TaggedHead;
  #queue: Promise<unknown> = Promise.resolve();
  #givesUpAt = Infinity;

  private constructor(
    bucket: Bucket,
    deployment: string,
    claim: Claim,
    taken: TaggedHead,
    since: number,
  ) {
    this.#bucket = bucket;
    this.#deployment = deployment;
    this.#id = claim.id;
    this.#known = taken;
    this.tenure = new Tenure(claim.leaseSeconds, since, () => this.confirm().then(() => true));
  }

  static async take(bucket: Bucket, deployment: string, claim: Claim): Promise<S3Lock> {
    for (;;) {
      const found = await readHead(bucket, deployment);
      if (found?.holder) throw lockedBy(deployment, found.holder);
      const before = found?.head ?? firstHead;
      const head = { ...before, term: before.term + 1, claim };
      const since = Date.now();
      const { isWritten, current } = await swapHead(bucket, deployment, head, found?.tag);
      if (isWritten && current) return new S3Lock(bucket, deployment, claim, current, since);
    }
  }

  static async break(bucket: Bucket, deployment: string, id: string): Promise<boolean> {
    let found: TaggedHead | undefined = await readHead(bucket, deployment);
    if (found?.head.claim?.id !== id) return false;
    while (found?.head.claim?.id === id) {
      const head: Head = { ...found.head, claim: null };
      found = (await swapHead(bucket, deployment, head, found.tag)).current;
    }
    return true;
  }

  /** The head as this holder last wrote it. */
  get head(): Head {
    return this.#known.head;
  }

  /** Throws once no further request should be sent. It asks nobody. */
  readonly check = (): void => {
    if (Date.now() > this.#givesUpAt) this.tenure.lose();
    this.tenure.check();
  };

  /** Replaces the head, or throws `lock-lost`. Changes are made one at a time, in order. */
  update(change: Change): Promise<void> {
    const done = this.#queue.then(() => this.#update(change));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Throws if the lock is no longer ours. The write is also a heartbeat. */
  confirm(): Promise<void> {
    return this.update((head) => head);
  }

  async release(): Promise<void> {
    this.#givesUpAt = Date.now() + releaseMilliseconds;
    await this.tenure.end();
    await this.update((head) => ({ ...head, claim: null })).catch(() => {});
    this.#givesUpAt = 0;
  }

  async #update(change: Change): Promise<void> {
    for (;;) {
      const { head, tag } = this.#known;
      const next = await change(head);
      const swap = await swapHead(this.#bucket, this.#deployment, next, tag, this.check);
      // A head that is ours and yet unknown comes of an earlier write that seemed to fail.
      const isOurs = swap.isWritten || swap.current?.head.claim?.id === this.#id;
      if (!swap.current || !isOurs) throw this.tenure.lose();
      this.#known = swap.current;
      if (swap.isWritten) return;
    }
  }
}
