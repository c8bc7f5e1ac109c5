import { Agent, request as startRequest } from 'node:http';
import type { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Channel, HttpRequest, HttpResponse } from './channel.js';
import { connectionLost, Obstacle, silence } from './obstacle.js';

const mostSockets = 16;

/** `first` is the socket on which the server declined HTTP/2, and `redial` gives further ones. */
export function openHttp1(
  first: Socket,
  redial: () => Promise<Socket>,
  url: URL,
  silenceLimit: number,
): Channel {
  const unused = [first.unref()];
  const agent = new Agent({ keepAlive: true });
  agent.createConnection = (_options, done) => {
    const socket = unused.pop();
    if (socket?.writable) return socket.ref();
    redial().then(
      (dialled) => done?.(null, dialled),
      (thrown: Error) => done?.(thrown, first),
    );
    return undefined;
  };
  return {
    capacity: mostSockets,
    isOpen: () => true,
    exchange: (request) => exchange(agent, url, request, silenceLimit),
    destroy() {
      first.destroy();
      agent.destroy();
    },
  };
}

function exchange(
  agent: Agent,
  url: URL,
  { method, path, headers, body, signal }: HttpRequest,
  silenceLimit: number,
): Promise<HttpResponse> {
  return new Promise((resolve, reject) => {
    const fail = (thrown: unknown): void =>
      reject(thrown instanceof Obstacle ? thrown : connectionLost());
    const options = { agent, method, path, signal, headers: { host: url.host, ...headers } };
    const request = startRequest(options, (response) => {
      const head = { status: response.statusCode ?? 0, headers: response.headers };
      buffer(response).then((content) => resolve({ ...head, body: content }), fail);
    });
    request.setTimeout(silenceLimit, () => {
      reject(silence(silenceLimit));
      request.destroy();
    });
    request.on('error', fail).end(body);
  });
}
