/**
 * One spelling for each server: no default port, no final slash, and https where no scheme is
 * given. Undefined for text that is no such URL, or that holds a password, which state must not.
 */
export function normalServer(written: string): string | undefined {
  const text = written.trim();
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (url === null || !['http:', 'https:'].includes(url.protocol)) return undefined;
  if (url.username !== '' || url.password !== '') return undefined;
  return url.origin + url.pathname.replace(/\/+$/, '');
}

export const serverRule = 'must be an http or https URL with no user name or password';

const defaultPorts: Readonly<Record<string, number>> = {
  'http:': 80,
  'https:': 443,
  'socks5:': 1080,
  'socks5h:': 1080,
};

/** An IPv6 address comes without its brackets. */
export function addressOf(url: URL): { host: string; port: number } {
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  return { host, port: Number(url.port || defaultPorts[url.protocol]) };
}
