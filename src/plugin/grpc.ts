import { once } from 'node:events';
import {
  connect,
  constants,
  type ClientHttp2Session,
  type ClientHttp2Stream,
  type IncomingHttpHeaders,
} from 'node:http2';
import { createConnection, type NetConnectOpts } from 'node:net';
import { messageOf } from '../model/diagnostic.js';

export const unimplemented = 12;

const frameHeaderSize = 5;
const windowSize = 16 * 1024 * 1024;

/** In megabytes. Node's default of 10 would refuse calls while a large reply is in flight. */
const sessionMemory = 2048;

export type CallFault =
  /** The server never saw the request. */
  | { readonly kind: 'unsent' }
  /** The server may have acted on the request, but no answer came. */
  | { readonly kind: 'dropped' }
  | { readonly kind: 'status'; readonly status: number };

export class CallError extends Error {
  override readonly name = 'CallError';
  readonly fault: CallFault;

  constructor(message: string, fault: CallFault) {
    super(message);
    this.fault = fault;
  }
}

/** A gRPC connection without TLS or compression. It never reconnects, and never repeats a call. */
export class Channel {
  readonly #session: ClientHttp2Session;

  private constructor(session: ClientHttp2Session) {
    this.#session = session;
  }

  static async open(address: NetConnectOpts): Promise<Channel> {
    const session = connect('http://localhost', {
      createConnection: () => createConnection(address),
      maxSessionMemory: sessionMemory,
      settings: { initialWindowSize: windowSize },
    });
    // A broken session also fails each of its calls, which is where it is reported.
    session.on('error', () => {});
    await once(session, 'connect');
    session.setLocalWindowSize(windowSize);
    return new Channel(session);
  }

  get isOpen(): boolean {
    return !this.#session.closed && !this.#session.destroyed;
  }

  /**
   * Makes a unary call to `/package.Service/Method`. Rejects with a `CallError`, also as soon as
   * the reply has more bytes than `longestReply`.
   */
  call(method: string, request: Uint8Array, longestReply = Infinity): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const stream = this.#send(method, request);
      const chunks: Buffer[] = [];
      let size = 0;
      let headers: IncomingHttpHeaders = {};
      let reason = 'the connection was closed';
      // A reply without a body carries its status in the headers.
      stream.on('response', (received) => (headers = received));
      stream.on('trailers', (received: IncomingHttpHeaders) => (headers = received));
      stream.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size <= longestReply + frameHeaderSize) return;
        reject(
          new CallError(`the reply is longer than ${longestReply} bytes`, { kind: 'dropped' }),
        );
        stream.close(constants.NGHTTP2_CANCEL);
      });
      stream.on('error', (thrown) => (reason = messageOf(thrown)));
      stream.on('close', () => {
        const reply = unframe(Buffer.concat(chunks));
        const status = Number(headers['grpc-status'] ?? 0);
        if (status !== 0) reject(new CallError(statusText(headers), { kind: 'status', status }));
        else if (!('grpc-status' in headers)) reject(new CallError(reason, { kind: 'dropped' }));
        else if (reply) resolve(reply);
        else reject(new CallError('the reply is not one whole message', { kind: 'dropped' }));
      });
    });
  }

  /** Opens a server stream and discards whatever it sends. */
  drain(method: string): void {
    this.#send(method, new Uint8Array())
      .on('error', () => {})
      .resume();
  }

  close(): void {
    this.#session.destroy();
  }

  #send(method: string, request: Uint8Array): ClientHttp2Stream {
    if (!this.isOpen) throw new CallError('the connection is closed', { kind: 'unsent' });
    const stream = this.#session.request({
      ':method': 'POST',
      ':path': method,
      'content-type': 'application/grpc',
      te: 'trailers',
    });
    stream.end(frame(request));
    return stream;
  }
}

/** The body of a request or reply that holds this one message. */
export function frame(message: Uint8Array): Buffer {
  const body = Buffer.allocUnsafe(frameHeaderSize + message.length);
  body.writeUInt8(0);
  body.writeUInt32BE(message.length, 1);
  body.set(message, frameHeaderSize);
  return body;
}

/** The message in a body, if that is exactly one message without compression. */
export function unframe(body: Buffer): Buffer | undefined {
  const length = body.length - frameHeaderSize;
  const isWhole = length >= 0 && body[0] === 0 && body.readUInt32BE(1) === length;
  return isWhole ? body.subarray(frameHeaderSize) : undefined;
}

function statusText(headers: IncomingHttpHeaders): string {
  const text = String(headers['grpc-message'] ?? `gRPC status ${String(headers['grpc-status'])}`);
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
