import { resolve } from 'node:path';
import type { CommonOptions } from './options.js';
import { withoutPassword } from './store-location.js';

/** The `-C`, `-d` and `--state` that a command was given, fit to print. */
export function scopeFlags({ directory, deployment, state }: CommonOptions): string[] {
  return [
    ...(directory ? ['-C', resolve(directory)] : []),
    ...(deployment ? ['-d', deployment] : []),
    ...(state ? ['--state', withoutPassword(state)] : []),
  ];
}
