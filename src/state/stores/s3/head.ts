import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import type { LockHolder } from '../../../model/store.js';
import { liveHolder } from '../holder.js';
import type { Bucket } from './bucket.js';
import { damaged, dataFolder, headKey, unfit } from './layout.js';
import type { Terms } from './requests.js';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const headSchema = v.object({
  /** How many leases there have been. */
  term: count,
  claim: v.nullable(
    v.object({
      id: v.string(),
      user: v.string(),
      host: v.string(),
      pid: v.number(),
      purpose: v.string(),
      since: v.string(),
      space: v.string(),
      leaseSeconds: v.number(),
    }),
  ),
  revision: count,
  /** Its name in the data folder. */
  snapshot: v.nullable(v.string()),
  /** The earlier entries, which are in numbered objects of the data folder. */
  journal: v.nullable(v.object({ name: v.string(), parts: count })),
  /** The entries after those. */
  tail: v.array(v.string()),
});

/**
 * The one object that says who holds a deployment and what its state is. It is never deleted, and
 * only replaced with `If-Match`, so the write that takes a lock also fences the holder before.
 */
export type Head = v.InferOutput<typeof headSchema>;

export const firstHead: Head = {
  term: 0,
  claim: null,
  revision: 0,
  snapshot: null,
  journal: null,
  tail: [],
};

export interface TaggedHead {
  readonly head: Head;
  readonly tag: string;
}

export interface FoundHead extends TaggedHead {
  readonly text: string;
  readonly holder: LockHolder | undefined;
}

export async function readHead(
  bucket: Bucket,
  deployment: string,
  check?: Terms['check'],
): Promise<FoundHead | undefined> {
  const key = headKey(deployment);
  let found = await bucket.get(key, check);
  if (!found) {
    if ((await bucket.list(dataFolder(deployment))).length === 0) return undefined;
    // The deployment's first run may have begun meanwhile.
    found = await bucket.get(key, check);
    if (!found) throw damaged(bucket, key, 'is missing, but the data that it names is there');
  }
  const { text, tag, written, read } = found;
  const head = parseHead(text);
  if (!head) throw damaged(bucket, key, 'is damaged');
  if (!head.claim) return { head, tag, text, holder: undefined };
  // The server's times are whole seconds, so a fraction could end a lease early.
  const claim = { ...head.claim, leaseSeconds: Math.ceil(head.claim.leaseSeconds) };
  return { head, tag, text, holder: liveHolder(claim, written, read) };
}

function parseHead(text: string): Head | undefined {
  try {
    return v.parse(headSchema, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Replaces the head that has the tag `over`. It gives the head as it now is, whoever wrote that. */
export async function swapHead(
  bucket: Bucket,
  deployment: string,
  head: Head,
  over: string | undefined,
  check?: Terms['check'],
): Promise<{ readonly isWritten: boolean; readonly current: TaggedHead | undefined }> {
  // A tag is a digest of the text, and must never come back.
  const text = JSON.stringify({ ...head, write: randomUUID() });
  const tag = await bucket.put(headKey(deployment), text, over, check);
  if (tag) return { isWritten: true, current: { head, tag } };
  const current = await readHead(bucket, deployment, check);
  if (current?.tag === over) throw unfit(bucket, 'refuses a write whose condition holds');
  return { isWritten: current?.text === text, current };
}
