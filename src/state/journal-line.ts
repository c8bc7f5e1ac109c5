import { decodeProperty, encodeProperty, type Sealer } from '../formats/property-values.js';
import { sha256 } from '../model/digest.js';
import { requireFormat } from '../formats/pulumi-reader.js';
import { stateFormat } from '../formats/pulumi-writer.js';
import { failure } from '../model/diagnostic.js';
import { formatJson, parseJson } from '../model/json.js';
import type { Ledger } from '../model/ledger.js';
import { objectKey, type Entry, type StoredResource } from '../model/state.js';
import type { Value } from '../model/value.js';
import type { Cipher } from './cipher.js';
import { patchBetween, patched, type Patch } from './patch.js';

/** A line is `CHECKSUM JSON`. The checksum covers the line's position, so a lost line shows too. */
type Line = { readonly format: number; readonly salt?: string; readonly entry: Value };

function checksum(revision: number, index: number, json: string): string {
  return sha256(`${revision}/${index}/${json}`).slice(0, 16);
}

/** `ledger` is state before the entry, and `storedSalt` what the snapshot or an earlier line holds. */
export function writeLine(
  entry: Entry,
  ledger: Ledger,
  position: { readonly revision: number; readonly index: number },
  cipher: Cipher,
  storedSalt: string | undefined,
): string {
  const encoded = encodeProperty(abridged(entry, ledger), cipher);
  const { salt } = cipher;
  const line = {
    format: stateFormat,
    ...(salt && salt !== storedSalt && { salt }),
    entry: encoded,
  };
  const json = formatJson(line);
  return `${checksum(position.revision, position.index, json)} ${json}`;
}

export interface JournalLines {
  readonly salt: string | undefined;
  playOnto(ledger: Ledger, sealer: Sealer): void;
}

/** A bad last line was torn by a crash, before its step began or was known to have ended. */
export function readLines(revision: number, texts: readonly string[]): JournalLines {
  const lines = texts.flatMap((text, index): Line[] => {
    const json = text.slice(text.indexOf(' ') + 1);
    if (text.startsWith(`${checksum(revision, index, json)} `)) return [parseJson(json) as Line];
    if (index === texts.length - 1) return [];
    throw failure('malformed', `Entry ${index + 1} of its journal is damaged or out of place.`);
  });
  for (const { format } of lines) requireFormat(format);
  return {
    salt: lines.find(({ salt }) => salt !== undefined)?.salt,
    playOnto(ledger, sealer) {
      for (const { entry } of lines)
        ledger.play(restored(decodeProperty(entry, sealer) as Written, ledger));
    },
  };
}

/** An entry in which each record is a patch to the one that has its key, if there is one. */
type Written =
  | Exclude<Entry, { kind: 'record' }>
  | (Omit<Entry & { kind: 'record' }, 'put'> & {
      readonly put: readonly { key: string; patch: Patch }[];
    });

function abridged(entry: Entry, ledger: Ledger): Written {
  if (entry.kind !== 'record') return entry;
  const put = entry.put.map((resource) => {
    const key = objectKey(resource);
    return { key, patch: patchBetween(ledger.find(key), resource) };
  });
  return { ...entry, put };
}

function restored(entry: Written, ledger: Ledger): Entry {
  if (entry.kind !== 'record') return entry;
  const put = entry.put.map(({ key, patch }) => patched(ledger.find(key), patch) as StoredResource);
  return { ...entry, put };
}
