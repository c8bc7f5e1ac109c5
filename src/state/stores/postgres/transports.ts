import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { unlessAbsent } from '../../../model/absence.js';
import { failure } from '../../../model/diagnostic.js';
import type { Settings } from './settings.js';

/** TLS with these options, or none. */
export type Transport = ConnectionOptions | false;

const usualFiles = {
  sslrootcert: 'root.crt',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
} as const;

/** What `sslmode` allows, in the order in which libpq tries it. A socket never has TLS. */
export async function transportsOf(settings: Settings): Promise<Transport[]> {
  const { host, sslmode } = settings;
  if (sslmode === 'disable' || host.startsWith('/')) return [false];
  const tls = { ...(await trustOf(settings)), ...(await identityOf(settings)) };
  if (sslmode === 'allow') return [false, tls];
  return sslmode === 'prefer' ? [tls, false] : [tls];
}

/** In every mode, libpq verifies the chain if it has a root certificate. */
async function trustOf(settings: Settings): Promise<ConnectionOptions> {
  const { sslmode, sslrootcert } = settings;
  if (sslrootcert === 'system') return { rejectUnauthorized: true };
  const ca = await fileOf(settings, 'sslrootcert');
  if (ca && sslmode === 'verify-full') return { ca, rejectUnauthorized: true };
  if (ca) return { ca, rejectUnauthorized: true, checkServerIdentity: () => undefined };
  if (!sslmode.startsWith('verify-')) return { rejectUnauthorized: false };
  throw failure('invalid-store', `sslmode=${sslmode} needs a root certificate.`, {
    hint: 'Name its file in PGSSLROOTCERT, or set that to "system" for the public authorities.',
  });
}

async function identityOf(settings: Settings): Promise<ConnectionOptions> {
  const cert = await fileOf(settings, 'sslcert');
  if (!cert) return {};
  const key = await fileOf(settings, 'sslkey');
  if (key) return { cert, key };
  throw failure('invalid-store', 'The PostgreSQL client certificate needs its key, in PGSSLKEY.');
}

async function fileOf(
  settings: Settings,
  keyword: keyof typeof usualFiles,
): Promise<Buffer | undefined> {
  const named = settings[keyword];
  const path = named ?? (settings.home && join(settings.home, '.postgresql', usualFiles[keyword]));
  const bytes = path ? await unlessAbsent(readFile(path)) : undefined;
  if (bytes || named === undefined) return bytes;
  const setting = `${keyword} (PG${keyword.toUpperCase()})`;
  throw failure('invalid-store', `${setting} names a file that does not exist.`);
}
