import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer, type IncomingHttpHeaders } from 'node:http';
import { createSecureServer, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import { createServer as createHttpsServer, request } from 'node:https';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Cluster, KeyPair } from './start.mjs';

export interface Listener {
  readonly port: number;
  /** Every connection that it has accepted. */
  readonly sockets: readonly Socket[];
}

/** Listens on loopback for one test. */
export async function listen(server: Server): Promise<Listener> {
  const sockets: Socket[] = [];
  server.on('connection', (socket: Socket) => sockets.push(socket.on('error', () => {})));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, sockets };
}

function pemOf({ certificateFile, keyFile }: KeyPair) {
  return { cert: readFileSync(certificateFile), key: readFileSync(keyFile) };
}

export interface Visit {
  readonly request: Http2ServerRequest;
  readonly response: Http2ServerResponse;
  /** Counts requests from 1. */
  readonly number: number;
  /** Passes the request on to the real server, and its answer back. */
  readonly forward: (changes?: { path?: string; headers?: IncomingHttpHeaders }) => void;
}

export interface FrontEndOptions {
  readonly handle?: (visit: Visit) => void;
  readonly isHttp1?: boolean;
  readonly streams?: number;
}

/** A reverse proxy before a real server, with that server's certificate. */
export async function startFrontEnd(cluster: Cluster, serving: KeyPair, options: FrontEndOptions) {
  const { handle = ({ forward }) => forward(), streams = 250 } = options;
  const ca = readFileSync(cluster.caFile);
  const requests: Http2ServerRequest[] = [];
  const answers: IncomingHttpHeaders[] = [];
  const server = options.isHttp1
    ? createHttpsServer(pemOf(serving))
    : createSecureServer({ ...pemOf(serving), settings: { maxConcurrentStreams: streams } });
  server.on('request', (incoming: Http2ServerRequest, response: Http2ServerResponse) => {
    const forward: Visit['forward'] = (changes) => {
      const plain = Object.entries(incoming.headers).filter(([name]) => !name.startsWith(':'));
      const headers = { ...Object.fromEntries(plain), ...changes?.headers };
      const url = cluster.server + (changes?.path ?? incoming.url);
      const onward = request(url, { method: incoming.method, headers, ca }, (answer) => {
        const { connection: _, 'transfer-encoding': __, ...kept } = answer.headers;
        answers.push(kept);
        answer.pipe(response.writeHead(answer.statusCode ?? 502, kept));
      });
      incoming.pipe(onward.on('error', () => response.destroy()));
    };
    handle({ request: incoming, response, number: requests.push(incoming), forward });
  });
  const listener = await listen(server);
  return { ...listener, server: `https://127.0.0.1:${listener.port}`, requests, answers };
}

/** A proxy that notes each login and target, and joins every caller to the one cluster. */
export async function startProxy(scheme: string, cluster: Cluster, serving: KeyPair) {
  const asked: string[] = [];
  const join = (socket: Socket, greeting: string | Buffer): void => {
    const onward = connect(Number(new URL(cluster.server).port), '127.0.0.1');
    socket.write(greeting);
    socket.on('close', () => onward.destroy()).on('error', () => {});
    socket.pipe(onward.on('error', () => socket.destroy())).pipe(socket);
  };
  const admitSocks = async (socket: Socket): Promise<void> => {
    const next = async () => ((await once(socket, 'data')) as [Buffer])[0];
    await next();
    socket.write(Buffer.from([5, 2]));
    const login = await next();
    socket.write(Buffer.from([1, 0]));
    const target = await next();
    const end = 2 + login.readUInt8(1);
    const who = `${login.toString('utf8', 2, end)}:${login.toString('utf8', end + 1)}`;
    const port = target.readUInt16BE(target.length - 2);
    asked.push(`${who} ${target.subarray(5, -2).toString()}:${port}`);
    join(socket, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
  };
  const web = scheme === 'https' ? createHttpsServer(pemOf(serving)) : createHttpServer();
  web.on('connect', ({ url, headers }: Http2ServerRequest, socket: Socket) => {
    const login = headers['proxy-authorization']?.replace('Basic ', '');
    if (login === undefined) return void socket.end('HTTP/1.1 407 Login required\r\n\r\n');
    asked.push(`${Buffer.from(login, 'base64').toString()} ${url}`);
    join(socket, 'HTTP/1.1 200 OK\r\n\r\n');
  });
  const server = scheme === 'socks5' ? createServer((socket) => void admitSocks(socket)) : web;
  return { ...(await listen(server)), asked };
}
