import { createServer, type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../model/diagnostic.js';
import { frame, unframe, unimplemented } from '../../plugin/grpc.js';
import { encodeFailures, servicePath, type Failure, type Method } from './wire.js';

export type Handlers = {
  readonly [Name in Method]: ((request: Uint8Array) => Promise<readonly Failure[]>) | undefined;
};

const methods: readonly Method[] = ['Analyze', 'AnalyzeResource'];
const replyHeaders = { ':status': 200, 'content-type': 'application/grpc' };
const unknownStatus = 2;
const internalStatus = 13;

/** In megabytes. Node's default of 10 would refuse calls while large requests are in flight. */
const maxSessionMemory = 2048;

/** gRPC clients may refuse trailers of more than 8 kB. */
const longestStatusText = 8000;

/** Serves `cocorpc.ResourceAnalyzer` on a free port of loopback. */
export function listen(handlers: Handlers, announce: (port: number) => void): void {
  const server = createServer({ maxSessionMemory });
  server.on('stream', (stream, headers) => {
    const chunks: Buffer[] = [];
    // A caller that goes away needs no answer.
    stream.on('error', () => {});
    stream.on('data', (chunk: Buffer) => chunks.push(chunk));
    stream.on('end', () => {
      const method = methods.find((name) => headers[':path'] === servicePath + name);
      void answer(handlers, method, Buffer.concat(chunks)).then((result) => send(stream, result));
    });
  });
  server.listen(0, '127.0.0.1', () => announce((server.address() as AddressInfo).port));
}

type Result = { readonly reply: Uint8Array } | { readonly status: number; readonly text: string };

async function answer(
  handlers: Handlers,
  method: Method | undefined,
  body: Buffer,
): Promise<Result> {
  const handler = method && handlers[method];
  if (!handler) return { status: unimplemented, text: 'The analyzer has no such method.' };
  const request = unframe(body);
  if (!request) return { status: internalStatus, text: 'Send one message, without compression.' };
  try {
    return { reply: encodeFailures(method, await handler(request)) };
  } catch (thrown) {
    return { status: unknownStatus, text: messageOf(thrown) };
  }
}

function send(stream: ServerHttp2Stream, result: Result): void {
  if (stream.closed || stream.destroyed) return;
  if ('reply' in result) {
    stream.respond(replyHeaders, { waitForTrailers: true });
    stream.once('wantTrailers', () => stream.sendTrailers({ 'grpc-status': '0' }));
    stream.end(frame(result.reply));
    return;
  }
  const status = { 'grpc-status': String(result.status), 'grpc-message': statusText(result.text) };
  stream.respond({ ...replyHeaders, ...status }, { endStream: true });
}

/** A long text is left out whole, as a secret that is cut in two can no longer be redacted. */
function statusText(text: string): string {
  // grpc-js decodes with `decodeURI`, which would leave an escaped colon as it is.
  const encoded = encodeURI(Buffer.from(text).toString());
  if (encoded.length <= longestStatusText) return encoded;
  process.stderr.write(`${text}\n`);
  return encodeURI('The message is too long to send, and is on stderr.');
}
