import { resolve } from 'node:path';
import type { CommonOptions } from './options.js';

/** The `-C`, `-d` and `--state` that a command was given, fit to print. */
export function scopeFlags({ directory, deployment, state }: CommonOptions): string[] {
  return [
    ...(directory ? ['-C', resolve(directory)] : []),
    ...(deployment ? ['-d', deployment] : []),
    ...(state ? ['--state', withoutPassword(state)] : []),
  ];
}

function withoutPassword(store: string): string {
  const [, scheme, rest = ''] = /^([a-z][\w+.-]*:\/\/)(.*)$/is.exec(store) ?? [];
  if (scheme === undefined) return store;
  const [place, ...queries] = rest
    .replaceAll(/(?<=[?&])(?:ssl)?password=[^&]*/g, '')
    .replace(/^([^:/@]*):.*@/s, '$1@')
    .split('?');
  const query = queries.join('?').split('&').filter(Boolean).join('&');
  return `${scheme}${place}${query && `?${query}`}`;
}
