import { failure } from '../../../model/diagnostic.js';
import type { LocalShell } from '../local-shell.js';

/** In seconds. */
export interface Patience {
  /** For a host to answer. With 0 there is one attempt. */
  readonly host: number;
  /** For a host that answers to take the credentials, which cloud-init installs late. */
  readonly login: number;
  /** For each attempt. */
  readonly attempt: number;
}

export const waitVariable = 'TOPOPLAN_SSH_WAIT';

export const newHostPatience: Patience = { host: 600, login: 120, attempt: 30 };

/** Whatever is uninstalled was reached before, so there is no boot to wait for. */
export const uninstallPatience: Patience = { host: 20, login: 0, attempt: 15 };

/** The usual waits, unless the user has set another. */
export function patienceIn({ environment }: LocalShell, usual = newHostPatience): Patience {
  const text = environment[waitVariable];
  if (text === undefined || text === '') return usual;
  if (!/^\d+$/.test(text)) {
    throw failure('invalid-environment', `${waitVariable} must be a whole number of seconds.`);
  }
  return { ...usual, host: Number(text), login: Math.min(Number(text), usual.login) };
}
