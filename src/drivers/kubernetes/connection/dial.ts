import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls, type ConnectionOptions } from 'node:tls';
import { systemCodeOf } from '../../../model/diagnostic.js';
import { causeOf, Obstacle } from './obstacle.js';
import { addressOf } from './server-url.js';
import { openTunnel } from './tunnel.js';

/** The way to a server, and how to tell that it is the right one. */
export interface Route {
  readonly url: URL;
  readonly proxy?: URL | undefined;
  /** PEM. Without it, Node's own authorities are trusted. */
  readonly authority?: string | undefined;
  readonly serverName?: string | undefined;
  readonly isUnverified?: boolean | undefined;
}

/** Both are PEM. */
export interface ClientCertificate {
  readonly cert: string;
  readonly key: string;
}

/** Node drops each address of a name after 250 ms, which a distant server cannot meet. */
const autoSelectFamilyAttemptTimeout = 2500;

/** A socket on which HTTP can begin. Whenever the signal fires, the socket is destroyed. */
export async function dial(
  route: Route,
  certificate: ClientCertificate | undefined,
  protocols: string[],
  signal: AbortSignal,
): Promise<Socket> {
  const { url, proxy } = route;
  const plain = connect({
    ...addressOf(proxy ?? url),
    noDelay: true,
    autoSelectFamilyAttemptTimeout,
    signal,
  });
  // Whatever is waiting on a socket hears of its failure; in between, nothing need do so.
  let socket = plain.on('error', () => {});
  const secure = async (name: string, options: ConnectionOptions): Promise<void> => {
    const identity = { host: name, ...(!isIP(name) && { servername: name }) };
    const secured = connectTls({ socket, ...identity, ...options });
    socket = secured.on('error', () => {});
    await once(secured, 'secureConnect', { signal });
  };
  const trust = { ca: route.authority, allowPartialTrustChain: true };
  let peer = proxy ? 'the proxy' : 'the server';
  try {
    await once(plain, 'connect');
    if (proxy?.protocol === 'https:') {
      // As in Go, the cluster's authority vouches for its proxy too.
      await secure(addressOf(proxy).host, { ...trust, rejectUnauthorized: !route.isUnverified });
    }
    if (proxy) await openTunnel(socket, proxy, url);
    peer = 'the server';
    if (url.protocol === 'https:') {
      await secure(route.serverName ?? addressOf(url).host, {
        ...trust,
        ...certificate,
        rejectUnauthorized: !route.isUnverified,
        ALPNProtocols: protocols,
      });
    }
    return socket;
  } catch (thrown) {
    socket.destroy();
    plain.destroy();
    throw explain(thrown, peer);
  }
}

function explain(thrown: unknown, peer: string): Obstacle {
  if (thrown instanceof Obstacle) return thrown;
  const isNetwork = /^E(?!RR_)[A-Z_]+$/.test(systemCodeOf(thrown) ?? '');
  return isNetwork
    ? new Obstacle(`the connection to ${peer} failed (${causeOf(thrown)})`, 'unconnected')
    : new Obstacle(`the TLS handshake with ${peer} failed (${causeOf(thrown)})`);
}
