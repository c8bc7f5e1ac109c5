import { historyRecord, type HistoryRecord } from '../formats/history-record.js';
import type { Sealer } from '../formats/property-values.js';
import { readDocument, writeDocument } from '../formats/sealed-document.js';
import { failure } from '../model/diagnostic.js';
import type { Lease, Store } from '../model/store.js';
import { Cipher } from '../state/cipher.js';
import { blindSealer } from '../state/replay.js';
import type { Command } from './command.js';
import type { Project } from './project.js';

/** Gives what opens the secrets of a record, by its salt. */
export type Keys = (salt: string | undefined) => Sealer;

/** Leaves secrets shut. A record that is read with these must not be written back. */
export const noKeys: Keys = () => blindSealer;

/** Nearly every record has the key of `own`, the state's cipher. */
export function keysOf({ passphrase }: Command, own: Cipher): Keys {
  return (salt) => (salt === undefined || salt === own.salt ? own : new Cipher(passphrase, salt));
}

export function parseRecord(text: string, revision: number, keys: Keys): HistoryRecord {
  const name = `The record of revision ${revision}`;
  const record = readDocument(historyRecord, text, name, keys) as HistoryRecord;
  if (record.revision === revision) return record;
  throw failure(historyRecord.code, `${name} is that of revision ${record.revision}.`);
}

export async function readRecord(
  store: Store,
  { deployment }: Project,
  revision: number,
  keys: Keys,
): Promise<HistoryRecord | undefined> {
  const text = await store.record(deployment, revision);
  return text === undefined ? undefined : parseRecord(text, revision, keys);
}

export function writeRecord(lease: Lease, record: HistoryRecord, cipher: Cipher): Promise<void> {
  return lease.putRecord(record.revision, writeDocument(historyRecord, record, cipher));
}

/** The refusal for a revision that has no record. */
export async function missingRevision(
  store: Store,
  { deployment }: Project,
  revision: number,
): Promise<Error> {
  const kept = await store.records(deployment);
  const hint =
    kept.length === 0
      ? 'It has no history.'
      : `Its history runs from ${kept[0]} to ${kept.at(-1)}; "topoplan history" lists it.`;
  const message = `The history of "${deployment}" has no revision ${revision}.`;
  return failure('unknown-revision', message, { hint });
}

export function requireRevision(revision: number): void {
  if (!Number.isSafeInteger(revision) || revision < 1) {
    throw failure('invalid-option', 'A revision is a whole number, 1 or more.');
  }
}
