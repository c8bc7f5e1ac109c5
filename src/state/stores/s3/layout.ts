import { randomUUID } from 'node:crypto';
import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import type { Bucket } from './bucket.js';

const layoutFormat = 1;
const formatKey = 'format.json';
const formatText = `${JSON.stringify({ format: layoutFormat })}\n`;

export const deploymentsFolder = 'deployments/';

export const headKey = (deployment: string): string =>
  `${deploymentsFolder}${deployment}/head.json`;
export const dataFolder = (deployment: string): string => `${deploymentsFolder}${deployment}/data/`;
export const historyFolder = (deployment: string): string =>
  `${deploymentsFolder}${deployment}/history/`;

const padded = (number: number): string => String(number).padStart(8, '0');

export function recordKey(deployment: string, revision: number): string {
  return `${historyFolder(deployment)}${padded(revision)}.record`;
}

/** Which lease wrote an object of the data folder, and for which revision. */
export interface Origin {
  readonly term: number;
  readonly revision: number;
}

/** No name is used twice, so a write or a delete that arrives late harms nothing. */
export function newDataName({ revision, term }: Origin): string {
  return `${padded(revision)}-${term}-${randomUUID()}`;
}

export function partName(journal: string, index: number): string {
  return `${journal}.${padded(index)}.journal`;
}

/** Whether a commit leaves no use for an object. What a later lease wrote is never obsolete. */
export function isObsolete(name: string, committed: Origin): boolean {
  const [, revision, term] = /^(\d+)-(\d+)-/.exec(name) ?? [];
  if (Number(term) === committed.term) return Number(revision) < committed.revision;
  return Number(term) < committed.term;
}

/** Tells whether the store exists. */
export async function checkFormat(bucket: Bucket): Promise<boolean> {
  const found = await bucket.get(formatKey);
  if (!found) return false;
  if (/"format":\s*(\d+)/.exec(found.text)?.[1] === String(layoutFormat)) return true;
  const message = `${bucket.urlOf(formatKey)} names a layout that this topoplan lacks.`;
  throw failure('newer-format', message, { hint: `It reads format ${layoutFormat}. Upgrade it.` });
}

/** Creates the store if need be, and makes sure that the server can keep a lock. */
export async function prepare(bucket: Bucket): Promise<void> {
  if (!(await checkFormat(bucket))) {
    await bucket.create();
    if (!(await bucket.put(formatKey, formatText))) await checkFormat(bucket);
  }
  if (await bucket.put(formatKey, formatText)) throw unfit(bucket, 'ignores If-None-Match');
  const wrongTag = `"${'0'.repeat(32)}"`;
  if (await bucket.put(formatKey, formatText, wrongTag)) throw unfit(bucket, 'ignores If-Match');
}

export function unfit(bucket: Bucket, fault: string): TopoplanError {
  const message = `The server of ${bucket.urlOf('')} ${fault}, so it cannot keep a lock.`;
  return failure('unsupported', message, {
    hint: 'Use a server with conditional writes, or a PostgreSQL store.',
  });
}

export function damaged(bucket: Bucket, key: string, fault: string): TopoplanError {
  return failure('damaged-state', `${bucket.urlOf(key)} ${fault}.`, {
    hint: 'Restore it from a backup, or from an earlier version if the bucket keeps them.',
  });
}
