import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessAbsent } from '../../../model/absence.js';
import { failure } from '../../../model/diagnostic.js';
import { usualSocketFolders, type Settings } from './settings.js';

const field = String.raw`((?:\\.|[^\\:])*)`;
const fiveFields = new RegExp(`^${Array.from({ length: 5 }, () => field).join(':')}`);

/** The password for a server that asks for one. */
export async function passwordOf(settings: Settings): Promise<string> {
  const password = settings.password ?? (await fromFile(settings));
  if (password) return password;
  throw failure('store-denied', `PostgreSQL asks for the password of "${settings.user}".`, {
    hint: 'Give it in PGPASSWORD, or in a line of ~/.pgpass or of the file that PGPASSFILE names.',
  });
}

/** The first line of `host:port:database:user:password` that matches decides. */
async function fromFile(settings: Settings): Promise<string | undefined> {
  const { home, host, port, dbname, user, passfile = home && join(home, '.pgpass') } = settings;
  if (!passfile) return undefined;
  const status = await unlessAbsent(stat(passfile));
  if (!status) return undefined;
  if (process.platform !== 'win32' && (status.mode & 0o077) !== 0) {
    throw failure('invalid-store', `The password file ${passfile} is open to other users.`, {
      hint: 'Give it the mode 0600.',
    });
  }
  const isUsualSocket = usualSocketFolders.some((folder) => folder === host);
  const wanted = [isUsualSocket ? 'localhost' : host, port, dbname, user];
  const text = await readFile(passfile, 'utf8');
  for (const line of text.replace(/^\uFEFF/, '').split(/\r?\n/)) {
    const fields = fiveFields.exec(line)?.slice(1);
    if (!fields || line.startsWith('#')) continue;
    const values = fields.map((it) => it.replaceAll(/\\(.)/g, '$1'));
    if (wanted.every((it, index) => fields[index] === '*' || values[index] === it))
      return values[4];
  }
  return undefined;
}
