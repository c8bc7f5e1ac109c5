import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { isIPv4, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { Obstacle } from './obstacle.js';
import { addressOf } from './server-url.js';

/** Asks the proxy at the other end of a socket to join it to a server. */
export function openTunnel(socket: Socket, proxy: URL, server: URL): Promise<void> {
  const login = proxy.username === '' ? [] : [unescape(proxy.username), unescape(proxy.password)];
  const open = proxy.protocol.startsWith('socks') ? openSocksTunnel : openHttpTunnel;
  return open(socket, server, login);
}

async function openHttpTunnel(socket: Socket, server: URL, login: string[]): Promise<void> {
  const target = `${server.hostname}:${addressOf(server).port}`;
  const authorization = `Basic ${Buffer.from(login.join(':')).toString('base64')}`;
  const asking = request({
    method: 'CONNECT',
    path: target,
    headers: {
      host: target,
      connection: 'keep-alive',
      ...(login.length > 0 && { 'proxy-authorization': authorization }),
    },
    createConnection: () => socket,
  });
  const [{ statusCode = 0 }] = (await once(asking.end(), 'connect')) as [IncomingMessage];
  if (statusCode === 200) return;
  throw new Obstacle(
    `the proxy answered ${statusCode}`,
    statusCode < 500 ? 'final' : 'unconnected',
  );
}

const socksVersion = 5;
const method = { none: 0, password: 2 };
const addressType = { ipv4: 1, name: 3, ipv6: 4 };

/** RFC 1928, and RFC 1929 for the password. The proxy looks names up. */
async function openSocksTunnel(socket: Socket, server: URL, login: string[]): Promise<void> {
  const ask = (bytes: number[], answerLength: number): Promise<Buffer> => {
    socket.write(Buffer.from(bytes));
    return readBytes(socket, answerLength);
  };
  const counted = (text: string): number[] => [Buffer.byteLength(text), ...Buffer.from(text)];

  const offered = login.length > 0 ? [method.none, method.password] : [method.none];
  const [version, chosen = -1] = await ask([socksVersion, offered.length, ...offered], 2);
  if (version !== socksVersion) throw new Obstacle('the proxy does not speak SOCKS5');
  const isAdmitted =
    chosen === method.password && login.length > 0
      ? (await ask([1, ...login.flatMap(counted)], 2))[1] === 0
      : chosen === method.none;
  if (!isAdmitted) throw new Obstacle('the proxy refused the login');

  const { host, port } = addressOf(server);
  const address = isIPv4(host)
    ? [addressType.ipv4, ...host.split('.').map(Number)]
    : [addressType.name, ...counted(host)];
  const connect = [socksVersion, 1, 0, ...address, port >> 8, port & 0xff];
  const [, status, , type, firstByte = 0] = await ask(connect, 5);
  if (status !== 0) throw new Obstacle(`the proxy answered with error ${status}`, 'unconnected');
  const restOfAddress = type === addressType.name ? firstByte : type === addressType.ipv4 ? 3 : 15;
  await readBytes(socket, restOfAddress + 2);
}

function readBytes(socket: Socket, length: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Obstacle('the proxy hung up', 'unconnected'));
    const read = (): void => {
      const bytes = socket.read(length) as Buffer | null;
      if (bytes === null) return;
      socket.off('readable', read).off('close', fail);
      resolve(bytes);
    };
    socket.on('readable', read).once('close', fail);
    read();
  });
}
