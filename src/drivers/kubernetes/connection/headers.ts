import type { OutgoingHttpHeaders } from 'node:http';
import type { Access } from './access.js';
import { Obstacle } from './obstacle.js';

/** The headers that every request to a cluster carries, apart from its credentials. */
export function standingHeaders({ cluster, user }: Access): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = { 'user-agent': 'topoplan' };
  if (!cluster['disable-compression']) headers['accept-encoding'] = 'gzip';
  if (user.as) headers['impersonate-user'] = asBytes(user.as);
  if (user['as-uid']) headers['impersonate-uid'] = asBytes(user['as-uid']);
  if (user['as-groups']?.length) headers['impersonate-group'] = user['as-groups'].map(asBytes);
  for (const [key, values] of Object.entries(user['as-user-extra'] ?? {})) {
    const escaped = encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
    headers[`impersonate-extra-${escaped.toLowerCase()}`] = values.map(asBytes);
  }
  return headers;
}

/** Node writes a header as Latin-1 and drops one that is malformed. The server reads UTF-8. */
function asBytes(text: string): string {
  if (/\p{Cc}|^\s|\s$/u.test(text)) {
    throw new Obstacle('a name to impersonate has characters that a header cannot hold');
  }
  return Buffer.from(text).toString('latin1');
}
