import { randomBytes } from 'node:crypto';
import { entriesOf, textOf } from '../../../model/calls/fields.js';
import { pythonJson } from '../../../model/python-json.js';
import { isList, isMap, type Value, type ValueMap } from '../../../model/value.js';
import { Fault } from '../calls/attempt.js';

export interface Body {
  readonly bytes: Buffer;
  /** Applies unless the call has a Content-Type of its own. */
  readonly type?: string;
}

export type ReadFile = (path: string) => Buffer;

/** The path and query of a call, spelt as Python's requests does. */
export function targetOf(call: ValueMap): string {
  const { params = null, payload = null } = call;
  // The plugin puts an `urlencoded` map into the query, and not into the body.
  const added =
    formatOf(call) === 'urlencoded' && isMap(payload) && !rawPathOf(call) ? payload : {};
  const queries = isMap(params) ? [{ ...params, ...added }] : [params, added];
  const path = textOf(call['path']);
  const query = queries.map((it) => (isMap(it) ? formText(it) : textOf(it))).filter(Boolean);
  const mark = path.includes('?') ? '&' : '?';
  const target = query.length > 0 ? path + mark + query.join('&') : path;
  return requoted(target.startsWith('/') ? target : `/${target}`);
}

/** Escapes what a URL cannot hold, and leaves the escapes that are there. */
function requoted(text: string): string {
  return text.replace(/%(?![\da-f]{2})|[^\w%.~!$&'()*+,/:;=?@-]/giu, escaped);
}

export function bodyOf(call: ValueMap, read: ReadFile): Body | undefined {
  const format = formatOf(call);
  const raw = rawPathOf(call) ? read(rawPathOf(call)) : undefined;
  const payload = raw?.toString() ?? call['payload'] ?? null;
  const fields = format === 'raw' && isMap(payload) ? payload : {};
  const files = filesOf(call, read);
  if (files.length > 0) {
    const isQuery = format === 'urlencoded' && isMap(payload);
    if (payload === null || payload === fields || isQuery) return multipart(fields, files);
    throw new Fault('has a call with files, whose payload must be a map with payload_format raw');
  }
  if (payload === null) return undefined;
  if (format === 'json')
    return { bytes: Buffer.from(pythonJson(payload)), type: 'application/json' };
  if (isList(payload)) throw new Fault(`has a call whose ${format} payload is a list`);
  if (!isMap(payload)) return { bytes: raw ?? Buffer.from(textOf(payload)) };
  if (format === 'urlencoded') return undefined;
  return { bytes: Buffer.from(formText(fields)), type: 'application/x-www-form-urlencoded' };
}

function formatOf(call: ValueMap): string {
  return textOf(call['payload_format']).toLowerCase() || 'json';
}

function rawPathOf(call: ValueMap): string {
  return textOf(call['payload_raw'] ?? call['raw_payload']);
}

/** A list repeats its name, a map gives its keys, and null is left out. */
function pairsOf(fields: ValueMap): [string, string][] {
  return Object.entries(fields).flatMap(([name, value]) => {
    const items = isMap(value) ? Object.keys(value) : isList(value) ? value : [value];
    return items.filter((it) => it !== null).map((it): [string, string] => [name, textOf(it)]);
  });
}

function formText(fields: ValueMap): string {
  const quote = (text: string): string => text.replace(/[^\w.~ -]/gu, escaped).replaceAll(' ', '+');
  return pairsOf(fields)
    .map((pair) => pair.map(quote).join('='))
    .join('&');
}

function escaped(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}

interface Part {
  readonly name: string;
  readonly bytes: Buffer;
  readonly filename?: string;
  readonly headers?: readonly (readonly [string, Value])[];
}

/** A file is its content, or a list of its name, content, type and further headers. */
function filesOf(call: ValueMap, read: ReadFile): Part[] {
  const parts = new Map<string, Part>();
  for (const [name, path] of entriesOf(call['files_raw'] ?? call['raw_files'])) {
    parts.set(name, { name, filename: name, bytes: read(textOf(path)) });
  }
  for (const [name, given] of entriesOf(call['files'])) {
    const [filename = null, content = null, type = null, more] = isList(given)
      ? given
      : [name, given];
    if (content === null) continue;
    parts.set(name, {
      name,
      filename: filename === null ? undefined : textOf(filename),
      bytes: Buffer.from(textOf(content)),
      headers: [...(type === null ? [] : [['Content-Type', type] as const]), ...entriesOf(more)],
    });
  }
  return [...parts.values()];
}

function multipart(fields: ValueMap, files: readonly Part[]): Body {
  const boundary = randomBytes(16).toString('hex');
  const plain = pairsOf(fields).map(([name, text]): Part => ({ name, bytes: Buffer.from(text) }));
  const quote = (text: string): string => `"${text.replaceAll('"', '%22')}"`;
  const chunks = [...plain, ...files].flatMap(({ name, bytes, filename, headers = [] }) => {
    const named = filename === undefined ? '' : `; filename=${quote(filename)}`;
    const lines = [
      `--${boundary}`,
      `Content-Disposition: form-data; name=${quote(name)}${named}`,
      ...headers.map(([key, value]) => `${key}: ${textOf(value)}`),
    ].map((line) => line.replace(/[\r\n]/g, escaped));
    return [Buffer.from(`${lines.join('\r\n')}\r\n\r\n`), bytes, Buffer.from('\r\n')];
  });
  return {
    bytes: Buffer.concat([...chunks, Buffer.from(`--${boundary}--\r\n`)]),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}
