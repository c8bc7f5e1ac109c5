import { BlockList, isIP } from 'node:net';
import { Obstacle } from './obstacle.js';
import { addressOf } from './server-url.js';

type Environment = Readonly<Record<string, string | undefined>>;

export const proxyRule = 'must be an http, https or socks5 URL';

export function parseProxy(text: string): URL | undefined {
  const url = URL.parse(text);
  const isProxy = url && /^(https?|socks5h?):$/.test(url.protocol) && url.hostname !== '';
  return isProxy ? url : undefined;
}

/** The proxy that the environment names for a server, by the rules of Go's net/http. */
export function proxyFor(server: URL, environment: Environment): URL | undefined {
  const read = (name: string) => environment[name] || environment[name.toLowerCase()];
  const variable = server.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const text = read(variable);
  const { host, port } = addressOf(server);
  if (!text || isLoopback(host)) return undefined;
  const exceptions = (read('NO_PROXY') ?? '').toLowerCase().split(',');
  if (exceptions.some((exception) => covers(exception.trim(), host, port))) return undefined;
  const proxy = parseProxy(text.includes('://') ? text : `http://${text}`);
  if (proxy === undefined) throw new Obstacle(`${variable} ${proxyRule}`);
  return proxy;
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || isWithin(host, '127.0.0.0', 8) || isWithin(host, '::1');
}

function covers(exception: string, host: string, port: number): boolean {
  if (exception === '*') return true;
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (network !== undefined) return isWithin(host, network, Number(bits));

  const withPort = /^\[(.+)\]:(\d+)$/.exec(exception) ?? /^([^:]*):(\d+)$/.exec(exception);
  const [, name = exception, onlyPort] = withPort ?? [];
  if (name === '' || (onlyPort !== undefined && Number(onlyPort) !== port)) return false;
  if (isIP(name) || isIP(host)) return isWithin(host, name);
  // With a leading dot, a domain stands for its subdomains alone.
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function isWithin(host: string, network: string, bits?: number): boolean {
  const familyOf = (address: string) => (isIP(address) === 4 ? 'ipv4' : 'ipv6');
  const allBits = isIP(network) === 4 ? 32 : 128;
  if (!isIP(host) || !isIP(network) || (bits ?? 0) > allBits) return false;
  const list = new BlockList();
  list.addSubnet(network, bits ?? allBits, familyOf(network));
  return list.check(host, familyOf(host));
}
