import { once } from 'node:events';
import { connect, constants, type ClientHttp2Session, type IncomingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import type { Channel, HttpRequest, HttpResponse } from './channel.js';
import { connectionLost, Obstacle, silence } from './obstacle.js';

/** More would only wait in the server's own queues. */
const mostStreams = 100;
const windowSize = 4 * 1024 ** 2;

export async function openHttp2(socket: Socket, url: URL, silenceLimit: number): Promise<Channel> {
  const session = connect(url.origin, {
    createConnection: () => socket,
    settings: { enablePush: false, initialWindowSize: windowSize },
    // In megabytes. Node resets streams beyond it, and each may carry an object of 3 MB.
    maxSessionMemory: mostStreams * 10,
  });
  // Each stream hears of the failure itself.
  session.on('error', () => {});
  const closed = new Promise((resolve) => session.once('close', resolve));
  await Promise.race([once(session, 'remoteSettings'), closed]).catch(() => {});
  if (session.destroyed) throw new Obstacle('the connection was lost', 'unconnected');
  session.setLocalWindowSize(windowSize * 4);
  // A request's timer keeps the process alive for as long as there is a reason to.
  session.unref();
  const streams = session.remoteSettings.maxConcurrentStreams ?? mostStreams;
  return {
    capacity: Math.max(1, Math.min(streams, mostStreams)),
    isOpen: () => !session.closed && !session.destroyed,
    exchange: (request) => exchange(session, request, silenceLimit),
    destroy: () => session.destroy(connectionLost()),
  };
}

function exchange(
  session: ClientHttp2Session,
  { method, path, headers, body, signal }: HttpRequest,
  silenceLimit: number,
): Promise<HttpResponse> {
  return new Promise((resolve, reject) => {
    const declined = (): Obstacle => new Obstacle('it keeps turning requests away', 'declined');
    if (session.closed || session.destroyed) throw declined();
    const stream = session.request(
      { ':method': method, ':path': path, ...headers },
      { endStream: body === undefined, signal },
    );
    const timer = setTimeout(() => {
      reject(silence(silenceLimit));
      stream.destroy();
    }, silenceLimit);
    const chunks: Buffer[] = [];
    let head: IncomingHttpHeaders | undefined;
    let hasFailed = false;
    stream.on('response', (received) => (head = received));
    stream.on('error', () => (hasFailed = true));
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      timer.refresh();
    });
    stream.on('close', () => {
      clearTimeout(timer);
      // A stream that a GOAWAY leaves out also ends with this code.
      if (stream.rstCode === constants.NGHTTP2_REFUSED_STREAM) reject(declined());
      else if (head === undefined || hasFailed || stream.rstCode) reject(connectionLost());
      else resolve({ status: Number(head[':status']), headers: head, body: Buffer.concat(chunks) });
    });
    if (body !== undefined) stream.end(body);
  });
}
