import type { Lease, LockHolder, Store, StoredText, StoreOptions } from '../../../model/store.js';
import { newClaim } from '../holder.js';
import { Bucket } from './bucket.js';
import { connect } from './client.js';
import { readHead } from './head.js';
import { checkFormat, deploymentsFolder, historyFolder, prepare, recordKey } from './layout.js';
import { S3Lease } from './lease.js';
import { S3Lock } from './lock.js';
import { placeOf } from './place.js';
import { readLatest } from './reading.js';

/** Keeps state at `s3://bucket/prefix`. `docs/s3.md` gives the layout. */
export async function openS3Store(url: string, options: StoreOptions): Promise<Store> {
  const place = placeOf(url);
  const client = await connect(options.environment);
  return new S3Store(new Bucket(client, place, options.leaseSeconds), options);
}

class S3Store implements Store {
  readonly #bucket: Bucket;
  readonly #options: StoreOptions;
  #hasOurFormat = false;
  #isPrepared = false;

  constructor(bucket: Bucket, options: StoreOptions) {
    this.#bucket = bucket;
    this.#options = options;
  }

  async read(deployment: string): Promise<StoredText> {
    await this.#checkFormat();
    return readLatest(this.#bucket, deployment);
  }

  async deployments(): Promise<string[]> {
    await this.#checkFormat();
    const names = await this.#bucket.list(deploymentsFolder);
    return names
      .filter((name) => name.endsWith('/'))
      .map((name) => name.slice(0, -1))
      .toSorted();
  }

  async records(deployment: string): Promise<number[]> {
    await this.#checkFormat();
    const names = await this.#bucket.list(historyFolder(deployment));
    return names
      .filter((name) => /^\d+\.record$/.test(name))
      .map((name) => Number.parseInt(name, 10))
      .toSorted((a, b) => a - b);
  }

  async record(deployment: string, revision: number): Promise<string | undefined> {
    await this.#checkFormat();
    return (await this.#bucket.get(recordKey(deployment, revision)))?.text;
  }

  async holder(deployment: string): Promise<LockHolder | undefined> {
    await this.#checkFormat();
    return (await readHead(this.#bucket, deployment))?.holder;
  }

  async lock(deployment: string, purpose: string): Promise<Lease> {
    if (!this.#isPrepared) await prepare(this.#bucket);
    this.#isPrepared = true;
    const lock = await S3Lock.take(this.#bucket, deployment, newClaim(this.#options, purpose));
    return new S3Lease(this.#bucket, deployment, lock);
  }

  async unlock(deployment: string, id: string): Promise<boolean> {
    await this.#checkFormat();
    return S3Lock.break(this.#bucket, deployment, id);
  }

  close(): Promise<void> {
    this.#bucket.close();
    return Promise.resolve();
  }

  async #checkFormat(): Promise<void> {
    if (!this.#hasOurFormat) this.#hasOurFormat = await checkFormat(this.#bucket);
  }
}
