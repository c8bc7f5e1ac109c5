import { createHash } from 'node:crypto';
import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import type { LocalShell } from '../local-shell.js';

const variable = 'TOPOPLAN_ACCEPT_HOST_KEY';

/** As `ssh-keygen -l` prints it. A key is `ALGORITHM BASE64`. */
function fingerprintOf(key: string): string {
  const blob = Buffer.from(key.split(' ')[1] ?? '', 'base64');
  return `SHA256:${createHash('sha256').update(blob).digest('base64').replace(/=+$/, '')}`;
}

/** The refusal of a key that is neither the pinned one nor one that the user has named. */
export function distrustOf(
  host: string,
  shown: string,
  pinned: string | undefined,
  shell: LocalShell,
): TopoplanError | undefined {
  if (pinned === undefined || pinned === shown) return undefined;
  const accepted = (shell.environment[variable] ?? '').split(/[\s,]+/);
  if (accepted.includes(fingerprintOf(shown))) return undefined;

  const describe = (key: string): string => `${fingerprintOf(key)} (${key.split(' ')[0]})`;
  const message = [
    `The host key of ${host} has changed, so nothing was sent to it.`,
    `Pinned: ${describe(pinned)}`,
    `Shown:  ${describe(shown)}`,
  ];
  return failure('host-key-changed', message.join('\n'), {
    hint:
      "Another machine may be answering in its place. If the host's own console shows the new " +
      `fingerprint, run the command again with ${variable}=${fingerprintOf(shown)}`,
  });
}
