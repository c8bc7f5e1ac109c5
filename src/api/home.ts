import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { failure, systemCodeOf, warning } from '../model/diagnostic.js';
import type { Warn } from '../model/driver.js';
import type { PassphraseSource } from '../state/cipher.js';

export type Environment = Readonly<Record<string, string>>;

/** Where topoplan keeps what it can make again, and what it cannot. */
export function homeFolders(environment: Environment): { cache: string; data: string } {
  const { TOPOPLAN_HOME: own, XDG_CACHE_HOME: cache, XDG_DATA_HOME: data, HOME } = environment;
  if (own) return { cache: resolve(own, 'cache'), data: resolve(own) };
  const home = HOME || homedir();
  const isMac = process.platform === 'darwin';
  return {
    cache: join(cache || join(home, isMac ? 'Library/Caches' : '.cache'), 'topoplan'),
    data: join(
      data || join(home, isMac ? 'Library/Application Support' : '.local/share'),
      'topoplan',
    ),
  };
}

/** `TOPOPLAN_PASSPHRASE`, or else a key that is generated when the first secret needs one. */
export function passphraseSource(environment: Environment, warn: Warn): PassphraseSource {
  const given = environment['TOPOPLAN_PASSPHRASE'];
  if (given) return { description: 'TOPOPLAN_PASSPHRASE', get: () => given };
  const file = join(homeFolders(environment).data, 'keys', 'passphrase');
  const get = (mayCreate: boolean): string => {
    if (!existsSync(file)) {
      if (!mayCreate) {
        throw failure('missing-passphrase', 'There are secrets to open, and no passphrase.', {
          hint: `Set TOPOPLAN_PASSPHRASE, or restore the generated key to ${file}.`,
        });
      }
      generateKey(file);
      warn(
        warning('generated-key', `Secrets are encrypted with a new key in ${file}. Back it up.`, {
          hint: 'State cannot be opened without it. To use your own, set TOPOPLAN_PASSPHRASE.',
        }),
      );
    }
    return readFileSync(file, 'utf8').trim();
  };
  return { description: `The key in ${file}`, get };
}

/** For a file that was sealed under another passphrase than the store has now. */
export function importPassphrase(environment: Environment): PassphraseSource | undefined {
  const description = 'TOPOPLAN_IMPORT_PASSPHRASE';
  const given = environment[description];
  return given ? { description, get: () => given } : undefined;
}

/** For a shared store when `TOPOPLAN_PASSPHRASE` is not set. */
export function missingPassphrase(): PassphraseSource {
  const get = (): never => {
    throw failure('missing-passphrase', 'Secrets in a shared store need a passphrase.', {
      hint: 'Set TOPOPLAN_PASSPHRASE to the one that all who use the store have.',
    });
  };
  return { description: 'TOPOPLAN_PASSPHRASE', get };
}

/** Of two commands that do this at once, one wins and both then read its key. */
function generateKey(file: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (thrown) {
    if (systemCodeOf(thrown) !== 'EEXIST') throw thrown;
  } finally {
    rmSync(draft);
  }
}
