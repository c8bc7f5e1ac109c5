import type { Duplex } from 'node:stream';
import type { AnyAuthMethod, Client, ServerHostKeyAlgorithm } from 'ssh2';
import type { Job } from '../runner.js';
import { agentOf } from './credentials.js';
import type { Login } from './login.js';
import { distrustOf } from './trust.js';

export type Caller = Pick<Job, 'hostKeys' | 'shell' | 'signal' | 'log'>;

export interface Hop {
  readonly login: Login;
  readonly methods: readonly AnyAuthMethod[];
  /** What the host's key is pinned under. */
  readonly name: string;
}

/** The host answered, and took none of the credentials. */
export class Denial extends Error {}

/** A silent host counts as lost after a minute. */
const keepAlive = { keepaliveInterval: 15_000, keepaliveCountMax: 3 };

const hostKeyAlgorithms: readonly ServerHostKeyAlgorithm[] = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
  'ssh-rsa',
];

/**
 * Logs in over an open stream, and gives the host's key. That is pinned only once the login has
 * succeeded, since a new host may replace its keys while it boots.
 */
export function handshake(
  client: Client,
  stream: Duplex,
  { login, methods, name }: Hop,
  { hostKeys, shell }: Caller,
): Promise<string> {
  const agent = login.forwardsAgent ? agentOf(shell) : undefined;
  let shown: string | undefined;
  return new Promise((resolve, reject) => {
    client.once('ready', () => resolve(shown ?? ''));
    client.once('close', () => reject(new Error('it closed the connection')));
    client.on('error', (thrown) => {
      // After a fault of the agent, ssh2 goes on to the next way to log in.
      if (thrown.level === 'agent') return;
      reject(thrown.level === 'client-authentication' ? new Denial() : thrown);
    });
    client.connect({
      sock: stream,
      username: login.user,
      authHandler: [...methods],
      algorithms: { serverHostKey: preferring(hostKeys.find(name)) },
      hostVerifier: (blob: Buffer) => {
        const key = keyOf(blob);
        // This is asked again whenever the session's keys are renewed.
        if (shown !== undefined) return key === shown;
        shown = key;
        const distrust = distrustOf(name, key, hostKeys.find(name), shell);
        if (distrust) reject(distrust);
        return !distrust;
      },
      readyTimeout: 0,
      ...keepAlive,
      ...(agent && { agent, agentForward: true }),
    });
  });
}

/** A key's blob starts with its algorithm's name, after four bytes of length (RFC 4253, 6.6). */
function keyOf(blob: Buffer): string {
  const algorithm = blob.toString('latin1', 4, 4 + blob.readUInt32BE(0));
  return `${algorithm} ${blob.toString('base64')}`;
}

/** A host has a key of each type, and shows the first that the client asks for. */
function preferring(pinned: string | undefined): ServerHostKeyAlgorithm[] {
  const type = pinned?.split(' ')[0];
  const fits = (algorithm: string): boolean => algorithm.replace(/^rsa-.*/, 'ssh-rsa') === type;
  return hostKeyAlgorithms.toSorted((a, b) => Number(fits(b)) - Number(fits(a)));
}
