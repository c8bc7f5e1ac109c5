import { relative, resolve } from 'node:path';
import { failure } from '../model/diagnostic.js';
import type { Command } from './command.js';

export interface StoreLocation {
  /** Fit to show and to save: a folder relative to the project, or a URL without credentials. */
  readonly store: string;
  /** For a shared store: the URL as it was given, with its scheme in lower case. */
  readonly storeUrl: string | undefined;
}

const schemes = ['postgres', 'postgresql', 's3'];
const urlPattern = /^([a-z][\w+.-]*):\/\/(.*)$/is;

export function locateStore(
  { directory, redactor }: Pick<Command, 'directory' | 'redactor'>,
  given: string,
): StoreLocation {
  const [, written, rest = ''] = urlPattern.exec(given) ?? [];
  if (written === undefined) {
    return { store: relative(directory, resolve(directory, given)) || '.', storeUrl: undefined };
  }
  const scheme = written.toLowerCase();
  const passwords = [/^[^:/@]*:(.*)@/s, /[?&](?:ssl)?password=([^&]*)/];
  redactor.hide(passwords.flatMap((pattern) => pattern.exec(rest)?.[1] || []));
  if (!schemes.includes(scheme)) {
    throw failure('unsupported', `topoplan keeps no state in a ${scheme}:// store.`, {
      hint: 'Give a folder, postgres://HOST/DATABASE or s3://BUCKET/PREFIX.',
    });
  }
  const [place, query = ''] = rest.replace(/^.*@/s, '').split('?');
  const naming = query.split('&').filter((setting) => /^(host|port|dbname|schema)=/.test(setting));
  const store = `${scheme}://${place}${naming.length > 0 ? '?' : ''}${naming.join('&')}`;
  return { store, storeUrl: `${scheme}://${rest}` };
}

/** The store as it was given, fit to print in a command. */
export function withoutPassword(store: string): string {
  const [, scheme, rest = ''] = urlPattern.exec(store) ?? [];
  if (scheme === undefined) return store;
  const [place, ...queries] = rest
    .replaceAll(/(?<=[?&])(?:ssl)?password=[^&]*/g, '')
    .replace(/^([^:/@]*):.*@/s, '$1@')
    .split('?');
  const query = queries.join('?').split('&').filter(Boolean).join('&');
  return `${scheme}://${place}${query && `?${query}`}`;
}
