import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { createConnection, isIP, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { connect as connectSecurely, type ConnectionOptions } from 'node:tls';
import { inflateRawSync, unzipSync } from 'node:zlib';
import { messageOf } from '../../../model/diagnostic.js';
import { delayOf } from '../deadline.js';
import { bareHost, type Route } from './route.js';

export type Headers = readonly (readonly [name: string, value: string])[];

export interface Request {
  readonly method: string;
  readonly origin: URL;
  /** The path and the query, as they are sent. */
  readonly target: string;
  readonly headers: Headers;
  readonly body?: Buffer;
}

export interface Response {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Buffer;
}

/** There was no whole answer. */
export class Breakdown extends Error {
  /** Whether the server may have acted on the request. */
  readonly wasSent: boolean;

  constructor(reason: string, wasSent: boolean) {
    super(reason);
    this.wasSent = wasSent;
  }
}

const largestBody = 64 * 1024 ** 2;

/** One request on a connection of its own. Throws a `Breakdown`. */
export async function exchange(
  sent: Request,
  route: Route,
  signal: AbortSignal,
): Promise<Response> {
  const proxy = route.proxyFor(sent.origin);
  const sockets: Socket[] = [];
  const stop = new AbortController();
  const ending = AbortSignal.any([signal, stop.signal]);
  const giveUp = (seconds: number) => () => stop.abort(new Error(`no answer in ${seconds} s`));
  const { connect, read } = route.patience;
  const timer = setTimeout(giveUp(connect), delayOf(connect));
  let wasSent = false;
  try {
    const socket = await open(sent.origin, proxy, route, ending, sockets);
    clearTimeout(timer);
    socket.setTimeout(delayOf(read), giveUp(read));
    wasSent = true;
    const isRelayed = proxy !== undefined && sent.origin.protocol === 'http:';
    const outgoing = request({
      method: sent.method,
      path: isRelayed ? sent.origin.origin + sent.target : sent.target,
      headers: Object.fromEntries([
        ['Host', sent.origin.host],
        ...sent.headers,
        ...(isRelayed ? loginAt(proxy) : []),
      ]),
      createConnection: () => socket,
      signal: ending,
    });
    // A failure after the answer has begun shows in the reading of its body.
    outgoing.on('error', () => undefined).end(sent.body);
    const [incoming] = (await once(outgoing, 'response', { signal: ending })) as [IncomingMessage];
    return await responseOf(incoming);
  } catch (thrown) {
    signal.throwIfAborted();
    const cause: unknown = stop.signal.aborted ? stop.signal.reason : thrown;
    const first: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
    throw new Breakdown(messageOf(first).trim(), wasSent);
  } finally {
    clearTimeout(timer);
    for (const socket of sockets.toReversed()) socket.destroy();
  }
}

async function open(
  origin: URL,
  proxy: URL | undefined,
  { trust, identity }: Route,
  signal: AbortSignal,
  sockets: Socket[],
): Promise<Socket> {
  const ready = async (socket: Socket, event: string): Promise<Socket> => {
    sockets.push(socket.on('error', () => undefined));
    await once(socket, event, { signal });
    return socket;
  };
  const secure = (socket: Socket, url: URL, options: ConnectionOptions): Promise<Socket> => {
    const host = bareHost(url);
    const servername = isIP(host) ? undefined : host;
    return ready(connectSecurely({ socket, host, servername, ...options }), 'secureConnect');
  };
  const first = proxy ?? origin;
  let socket = await ready(createConnection(portOf(first), bareHost(first)), 'connect');
  if (proxy?.protocol === 'https:') socket = await secure(socket, proxy, trust);
  if (origin.protocol === 'http:') return socket;
  if (proxy) await tunnel(socket, origin, proxy, signal);
  return secure(socket, origin, { ...trust, ...identity });
}

async function tunnel(socket: Socket, origin: URL, proxy: URL, signal: AbortSignal): Promise<void> {
  const path = `${origin.hostname}:${portOf(origin)}`;
  const headers = Object.fromEntries([['Host', path], ...loginAt(proxy)]);
  const asking = request({ method: 'CONNECT', path, headers, createConnection: () => socket });
  asking.on('error', () => undefined).end();
  const [{ statusCode }] = (await once(asking, 'connect', { signal })) as [IncomingMessage];
  if (statusCode !== 200) throw new Error(`the proxy answered ${statusCode}`);
}

function portOf({ port, protocol }: URL): number {
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}

function loginAt({ username, password }: URL): Headers {
  if (username === '') return [];
  return [['Proxy-Authorization', basicLogin(unescape(username), unescape(password))]];
}

/** In Latin-1 where that can hold it, as Python's requests does. */
export function basicLogin(user: string, password: string): string {
  const pair = `${user}:${password}`;
  const encoding = /[\u0100-\uffff]/.test(pair) ? 'utf8' : 'latin1';
  return `Basic ${Buffer.from(pair, encoding).toString('base64')}`;
}

async function responseOf(incoming: IncomingMessage): Promise<Response> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > largestBody) throw new Error('the answer is larger than 64 MiB');
    chunks.push(chunk);
  }
  const raw = incoming.rawHeaders;
  return {
    status: incoming.statusCode ?? 0,
    headers: raw.flatMap((name, at) => (at % 2 === 0 ? [[name, raw[at + 1] ?? ''] as const] : [])),
    body: unpacked(Buffer.concat(chunks), incoming.headers['content-encoding'] ?? ''),
  };
}

/** Some servers send `deflate` without its zlib wrapper, whose first byte names method 8. */
function unpacked(bytes: Buffer, encoding: string): Buffer {
  if (bytes.length === 0 || !/gzip|deflate/i.test(encoding)) return bytes;
  const isBare = /deflate/i.test(encoding) && bytes.readUInt8(0) % 16 !== 8;
  return (isBare ? inflateRawSync : unzipSync)(bytes, { maxOutputLength: largestBody });
}

/** Repeated headers are joined. */
export function headerIn(headers: Headers, name: string): string | undefined {
  const values = headers.filter(([key]) => key.toLowerCase() === name.toLowerCase());
  return values.length > 0 ? values.map(([, value]) => value).join(', ') : undefined;
}

export function cookiesIn(headers: Headers): [string, string][] {
  return headers.flatMap(([name, line]): [string, string][] => {
    const [, key, value = ''] = /^([^=;]+)=([^;]*)/.exec(line) ?? [];
    return key && name.toLowerCase() === 'set-cookie' ? [[key.trim(), value.trim()]] : [];
  });
}
