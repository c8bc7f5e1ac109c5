import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { parseJson } from '../../../model/json.js';
import type { Value } from '../../../model/value.js';
import type { HttpResponse } from './channel.js';
import { Obstacle } from './obstacle.js';

const decompress = promisify(gunzip);

/** Parsed JSON, or else the text. */
export async function contentOf({ status, headers, body }: HttpResponse): Promise<Value> {
  try {
    const bytes = headers['content-encoding'] === 'gzip' ? await decompress(body) : body;
    const text = bytes.toString();
    const isJson = /^application\/json\b/.test(headers['content-type'] ?? '');
    return isJson && status !== 204 ? parseJson(text) : text;
  } catch {
    if (status >= 300) return body.toString();
    throw new Obstacle('its answer was cut short or garbled', 'lost');
  }
}

/** Node joins the headers with commas. Kubernetes uses the code 299 alone. */
export function warningsOf({ headers }: HttpResponse): string[] {
  const found = (headers.warning ?? '').matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g);
  return [...found].map(([, text = '']) =>
    Buffer.from(text.replaceAll(/\\(.)/g, '$1'), 'latin1').toString(),
  );
}
