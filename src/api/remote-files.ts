import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readLock, updateLock } from '../drivers/provider/install/lock.js';
import { unlessAbsent } from '../model/absence.js';
import { replaceFile } from '../plugin/cache-files.js';
import { lockFileName } from '../formats/lock-file.js';
import { sha256 } from '../model/digest.js';
import { failure, warning } from '../model/diagnostic.js';
import type { Command } from './command.js';
import { homeFolders } from './home.js';
import { decodeText } from './text-file.js';

/**
 * - `read` follows the lock file's pins, and `write` also adds those that it lacks.
 * - `upgrade` fetches everything again, and pins what it gets.
 */
export type Pinning = 'read' | 'write' | 'upgrade';

/** Turns what was fetched into the text that is pinned and cached. */
type Decode = (bytes: Buffer, shown: string) => string;

/** The text at a URL: from the cache if it is pinned, and otherwise fetched. Undefined for a 404. */
export async function readRemote(
  command: Command,
  address: string,
  pinning: Pinning,
  decode: Decode = decodeText,
): Promise<string | undefined> {
  const { displayUrl } = await import('../plugin/download.js');
  if (!URL.canParse(address) || !/^https?:/i.test(address)) {
    throw failure(
      'unsupported',
      `Only http and https URLs can be fetched, and not ${address.split(':')[0]}.`,
    );
  }
  const url = new URL(address);
  const lockFile = join(command.directory, lockFileName);
  const folder = join(homeFolders(command.environment).cache, 'imports');
  const lastFetched = join(folder, `${sha256(address)}.url`);
  const cached = async (digest: string | undefined): Promise<string | undefined> => {
    const text = digest && (await unlessAbsent(readFile(join(folder, digest), 'utf8')));
    return text !== undefined && sha256(text) === digest ? text : undefined;
  };
  // The query may hold a token, and the lock file is committed.
  const key =
    url.search === '' ? displayUrl(url) : `${displayUrl(url)}?${sha256(url.search).slice(0, 16)}`;
  const pin = pinning === 'upgrade' ? undefined : (await readLock(lockFile)).imports.get(key);

  let text = await cached(pin);
  if (text === undefined && command.offline) {
    text =
      pin === undefined
        ? await cached(await unlessAbsent(readFile(lastFetched, 'utf8')))
        : undefined;
    if (text === undefined) {
      throw failure('offline', `${displayUrl(url)} is not cached, and topoplan is offline.`, {
        hint: 'Run "topoplan init" with a network, or import a local copy.',
      });
    }
  }
  if (text === undefined) {
    text = await fetchText(command, url, pin === undefined, decode);
    if (text === undefined) return undefined;
    if (pin !== undefined && sha256(text) !== pin) {
      throw failure(
        'import-changed',
        `${displayUrl(url)} has changed since ${lockFileName} pinned it.`,
        {
          hint: 'If you trust the change, run "topoplan init --upgrade".',
        },
      );
    }
    await replaceFile(join(folder, sha256(text)), text);
    await replaceFile(lastFetched, sha256(text));
  }
  if (pin === undefined && pinning !== 'read') {
    await updateLock(lockFile, { imports: new Map([[key, sha256(text)]]) });
  }
  return text;
}

async function fetchText(
  command: Command,
  url: URL,
  isFirst: boolean,
  decode: Decode,
): Promise<string | undefined> {
  const { displayUrl, downloadText, isLoopback } = await import('../plugin/download.js');
  const found = await downloadText(url, { signal: command.stop, allowsHttp: true });
  if (found && isFirst && url.protocol === 'http:' && !isLoopback(url)) {
    const message = `${displayUrl(url)} was fetched without TLS, so nothing vouches for its content.`;
    command.report([warning('insecure-import', message, { hint: 'Use an https URL.' })]);
  }
  return found && decode(found.bytes, displayUrl(url));
}
