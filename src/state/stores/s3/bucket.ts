import type { IncomingMessage } from 'node:http';
import { addAbortSignal } from 'node:stream';
import {
  CreateBucketCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  type BucketLocationConstraint,
  type S3Client,
} from '@aws-sdk/client-s3';
import { TopoplanError } from '../../../model/diagnostic.js';
import { defaultRegion } from './client.js';
import { nameOf, requestFailure, statusOf } from './faults.js';
import type { Place } from './place.js';
import { Requests, type Attempt, type Terms } from './requests.js';

export interface StoredObject {
  readonly text: string;
  readonly tag: string;
  /** When it was written and when it was read, by the server's clock, in whole seconds. */
  readonly written: Date;
  readonly read: Date;
}

/** S3's limit for one `DeleteObjects`. */
const deletesPerRequest = 1000;

/** The objects under a prefix. Keys are relative to it. */
export class Bucket {
  readonly #client: S3Client;
  readonly #name: string;
  readonly #prefix: string;
  readonly #requests: Requests;
  #isKnownToExist = false;

  constructor(client: S3Client, { bucket, prefix }: Place, leaseSeconds: number) {
    this.#client = client;
    this.#name = bucket;
    this.#prefix = prefix;
    this.#requests = new Requests(leaseSeconds);
  }

  urlOf(key: string): string {
    return `s3://${this.#name}/${this.#prefix}${key}`;
  }

  get(key: string, check?: Terms['check']): Promise<StoredObject | undefined> {
    return this.#send('s3:GetObject', key, { check }, async (attempt) => {
      const command = new GetObjectCommand({ Bucket: this.#name, Key: this.#prefix + key });
      const reply = await this.#unlessMissing(this.#client.send(command, attempt));
      if (!reply) return undefined;
      const body = addAbortSignal(attempt.abortSignal, reply.Body as IncomingMessage);
      const chunks: Buffer[] = [];
      for await (const chunk of body) {
        chunks.push(chunk as Buffer);
        attempt.progress();
      }
      const { ETag: tag, LastModified: written } = reply;
      const read = new Date(body.headers.date ?? '');
      if (!tag || !written || Number.isNaN(read.getTime())) {
        throw new Error('The reply lacks ETag, Last-Modified or Date.');
      }
      return { text: Buffer.concat(chunks).toString(), tag, written, read };
    });
  }

  /**
   * Writes if the object has the tag `over`, or, with none, if it is absent. It gives the new tag,
   * or nothing if it was refused, which may also mean that an attempt whose reply was lost succeeded.
   */
  put(
    key: string,
    text: string,
    over?: string,
    check?: Terms['check'],
  ): Promise<string | undefined> {
    const Body = Buffer.from(text);
    const condition = over === undefined ? { IfNoneMatch: '*' } : { IfMatch: over };
    const input = { Bucket: this.#name, Key: this.#prefix + key, Body, ...condition };
    return this.#send('s3:PutObject', key, { check, bytes: Body.length }, async (attempt) => {
      try {
        const { ETag } = await this.#client.send(new PutObjectCommand(input), attempt);
        if (!ETag) throw new Error('The reply lacks an ETag.');
        return ETag;
      } catch (thrown) {
        if (statusOf(thrown) === 412 || nameOf(thrown) === 'NoSuchKey') return undefined;
        throw thrown;
      }
    });
  }

  /** The names of the objects and folders directly in a folder, whose key ends in a slash. */
  async list(folder: string): Promise<string[]> {
    const Prefix = this.#prefix + folder;
    const names: string[] = [];
    let ContinuationToken: string | undefined;
    do {
      const input = { Bucket: this.#name, Prefix, Delimiter: '/', ContinuationToken };
      const page = await this.#send('s3:ListBucket', folder, {}, (attempt) =>
        this.#unlessMissing(this.#client.send(new ListObjectsV2Command(input), attempt)),
      );
      for (const { Key = '' } of page?.Contents ?? []) names.push(Key);
      for (const common of page?.CommonPrefixes ?? []) names.push(common.Prefix ?? '');
      ContinuationToken = page?.NextContinuationToken;
    } while (ContinuationToken);
    return names.map((name) => name.slice(Prefix.length)).filter((name) => name !== '');
  }

  async remove(keys: readonly string[], check?: Terms['check']): Promise<void> {
    for (let start = 0; start < keys.length; start += deletesPerRequest) {
      const batch = keys.slice(start, start + deletesPerRequest);
      const Objects = batch.map((key) => ({ Key: this.#prefix + key }));
      const input = { Bucket: this.#name, Delete: { Objects, Quiet: true } };
      await this.#send('s3:DeleteObject', batch[0] ?? '', { check }, async (attempt) => {
        const reply = await this.#client.send(new DeleteObjectsCommand(input), attempt);
        // The request as a whole succeeds even if no object could be deleted.
        const [fault] = reply.Errors ?? [];
        if (fault) throw Object.assign(new Error(fault.Message), { name: fault.Code });
      });
    }
  }

  /** Creates the bucket if a read has not found it. */
  async create(): Promise<void> {
    if (this.#isKnownToExist) return;
    const region = await this.#client.config.region();
    // S3 refuses the name of its default region here.
    const CreateBucketConfiguration =
      region === defaultRegion
        ? undefined
        : { LocationConstraint: region as BucketLocationConstraint };
    const input = { Bucket: this.#name, CreateBucketConfiguration };
    await this.#send('s3:CreateBucket', '', {}, async (attempt) => {
      await this.#client.send(new CreateBucketCommand(input), attempt).catch((thrown: unknown) => {
        if (nameOf(thrown) !== 'BucketAlreadyOwnedByYou') throw thrown;
      });
    });
    this.#isKnownToExist = true;
  }

  close(): void {
    this.#client.destroy();
  }

  /** Only S3's own words mean that something is missing. A bare 404 may be any web server's. */
  async #unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
    const mayBeMissing = !this.#isKnownToExist;
    try {
      const reply = await reading;
      this.#isKnownToExist = true;
      return reply;
    } catch (thrown) {
      if (nameOf(thrown) === 'NoSuchBucket' && mayBeMissing) return undefined;
      if (nameOf(thrown) !== 'NoSuchKey') throw thrown;
      this.#isKnownToExist = true;
      return undefined;
    }
  }

  async #send<T>(
    action: string,
    key: string,
    terms: Terms,
    request: (attempt: Attempt) => Promise<T>,
  ): Promise<T> {
    try {
      return await this.#requests.send(request, terms);
    } catch (thrown) {
      if (thrown instanceof TopoplanError) throw thrown;
      const region = await this.#client.config.region();
      throw requestFailure(thrown, { action, url: this.urlOf(key), region });
    }
  }
}
