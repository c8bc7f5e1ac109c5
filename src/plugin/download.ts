import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { failure, messageOf, TopoplanError } from '../model/diagnostic.js';
import type { Gauge } from '../model/gauge.js';

export interface DownloadOptions {
  readonly signal?: AbortSignal;
  /** Lets a download that starts without TLS go on without it, off loopback too. */
  readonly allowsHttp?: boolean;
  /** The header's value. It is sent to the first origin alone. */
  readonly authorization?: string;
  /** How long a server may stay silent, in milliseconds. A steady download may take any time. */
  readonly patience?: number;
  /** The wait before each retry, in milliseconds. */
  readonly retryDelays?: readonly number[];
  readonly gauge?: Gauge;
}

type Consume<T> = (body: AsyncIterable<Uint8Array>, url: URL) => Promise<T>;

const mostRedirects = 10;
const largestText = 32 * 1024 ** 2;
const largestFile = 4 * 1024 ** 3;

/** Gives undefined for a 404. `url` is the one that answered, which relative links start from. */
export function downloadText(
  url: URL,
  options: DownloadOptions,
): Promise<{ readonly text: string; readonly bytes: Buffer; readonly url: URL } | undefined> {
  return download(url, largestText, options, async (body, answered) => {
    const chunks: Uint8Array[] = [];
    for await (const chunk of body) chunks.push(chunk);
    const bytes = Buffer.concat(chunks);
    return { text: bytes.toString(), bytes, url: answered };
  });
}

/** Streams to a file and gives its SHA-256 in hex, or undefined for a 404. */
export function downloadFile(
  url: URL,
  path: string,
  options: DownloadOptions,
): Promise<string | undefined> {
  return download(url, largestFile, options, async (body) => {
    const hash = createHash('sha256');
    const hashed = async function* (): AsyncIterable<Uint8Array> {
      for await (const chunk of body) {
        hash.update(chunk);
        yield chunk;
      }
    };
    await pipeline(hashed, createWriteStream(path));
    return hash.digest('hex');
  });
}

/** A URL without its credentials and query, which may hold a token. */
export function displayUrl(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname}`;
}

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

/** Why a URL may not be fetched on the way from `start`, if it may not. */
export function objectionTo(url: URL, start: URL, allowsHttp = false): string | undefined {
  if (url.username !== '' || url.password !== '') return 'a URL may not hold credentials';
  if (url.protocol === 'https:') return undefined;
  if (allowsHttp && url.protocol === 'http:' && start.protocol === 'http:' && !isLoopback(url))
    return undefined;
  const isLocal = url.protocol === 'http:' && isLoopback(url) && isLoopback(start);
  return isLocal ? undefined : 'only https is allowed, except on loopback';
}

export function downloadFailure(url: URL, reason: string, cause?: unknown): TopoplanError {
  return failure('download-failed', `Could not download ${displayUrl(url)}: ${reason}.`, { cause });
}

/** A `TopoplanError` is final. Anything else that an attempt throws may pass, so it is retried. */
async function download<T>(
  url: URL,
  limit: number,
  { signal, patience = 30_000, retryDelays = [250, 1000], gauge, ...access }: DownloadOptions,
  consume: Consume<T>,
): Promise<T | undefined> {
  for (let retries = 0; ; retries++) {
    const stop = new AbortController();
    const silence = new Error(`the server was silent for ${patience / 1000} s`);
    const timer = setTimeout(() => stop.abort(silence), patience);
    try {
      const response = await follow(
        url,
        AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]),
        access,
      );
      return (
        response && (await consume(watched(response, limit, timer, gauge), new URL(response.url)))
      );
    } catch (thrown) {
      signal?.throwIfAborted();
      if (thrown instanceof TopoplanError) throw thrown;
      if (retries >= retryDelays.length) throw downloadFailure(url, reasonOf(thrown), thrown);
    } finally {
      clearTimeout(timer);
      stop.abort();
    }
    await sleep(retryDelays[retries], undefined, { signal });
  }
}

async function follow(
  start: URL,
  signal: AbortSignal,
  { allowsHttp, authorization }: DownloadOptions,
): Promise<Response | undefined> {
  let url = start;
  for (let redirects = 0; redirects <= mostRedirects; redirects++) {
    const objection = objectionTo(url, start, allowsHttp);
    if (objection !== undefined) throw downloadFailure(url, objection);
    const headers = {
      'user-agent': 'topoplan',
      ...(authorization && url.origin === start.origin && { authorization }),
    };
    const response = await fetch(url, { headers, redirect: 'manual', signal });
    const { status } = response;
    if (status === 200) return response;

    await response.body?.cancel();
    if (status === 404) return undefined;
    const location = response.headers.get('location');
    const reason = `the server answered ${status}`;
    if (status >= 500 || status === 408 || status === 429) throw new Error(reason);
    if (status < 300 || status >= 400 || location === null || !URL.canParse(location, url.href)) {
      throw downloadFailure(url, reason);
    }
    url = new URL(location, url);
  }
  throw downloadFailure(start, 'it redirects too many times');
}

async function* watched(
  response: Response,
  limit: number,
  timer: NodeJS.Timeout,
  gauge: Gauge | undefined,
): AsyncIterable<Uint8Array> {
  if (!response.body) return;
  const promised = Number(response.headers.get('content-length')) || undefined;
  let size = 0;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    timer.refresh();
    size += chunk.length;
    if (size > limit) throw downloadFailure(new URL(response.url), 'it is too large');
    gauge?.measure(size, promised);
    yield chunk;
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function reasonOf(thrown: unknown): string {
  if (thrown instanceof AggregateError) return reasonOf(thrown.errors[0]);
  return thrown instanceof Error && thrown.cause ? reasonOf(thrown.cause) : messageOf(thrown);
}
