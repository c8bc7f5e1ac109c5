import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** Has a server listen on loopback until the current test ends. Gives its port. */
export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

export function serve(listener: RequestListener): Promise<number> {
  return listen(createServer(listener));
}

/** A proxy that lets nothing through. Gives its URL, for `HTTPS_PROXY`. */
export async function refusingProxy(onRefusal = (): void => {}): Promise<string> {
  const proxy = createServer((_, response) => response.writeHead(403).end());
  proxy.on('connect', (_, socket) => {
    onRefusal();
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  return `http://127.0.0.1:${await listen(proxy)}`;
}
