import { decodeProperty, encodeProperty, type Sealer } from '../formats/property-values.js';
import { sha256 } from '../formats/pulumi-names.js';
import { requireFormat } from '../formats/pulumi-reader.js';
import { stateFormat } from '../formats/pulumi-writer.js';
import { failure } from '../model/diagnostic.js';
import { formatJson, parseJson } from '../model/json.js';
import type { Entry } from '../model/state.js';
import type { Value } from '../model/value.js';
import type { Cipher } from './cipher.js';

/** A line is `CHECKSUM JSON`. The checksum covers the line's position, so a lost line shows too. */
type Line = { readonly format: number; readonly salt?: string; readonly entry: Value };

function checksum(revision: number, index: number, json: string): string {
  return sha256(`${revision}/${index}/${json}`).slice(0, 16);
}

/** `storedSalt` is the salt that the snapshot or an earlier line already holds. */
export function writeLine(
  entry: Entry,
  position: { readonly revision: number; readonly index: number },
  cipher: Cipher,
  storedSalt: string | undefined,
): string {
  const encoded = encodeProperty(entry, cipher);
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
  decode(sealer: Sealer): Entry[];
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
    decode: (sealer) => lines.map(({ entry }) => decodeProperty(entry, sealer) as Entry),
  };
}
