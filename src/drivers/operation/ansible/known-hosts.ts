import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Job } from '../runner.js';
import { distrustOf } from '../ssh/trust.js';

/** The whole of the command that OpenSSH asks: it passes the question on, and prints the answer. */
export const askingProgram =
  'const [path, ...words] = process.argv.slice(1);' +
  'require("net").connect(path).end(words.join(" ")).pipe(process.stdout)';

export interface KnownHosts {
  /** Those whose keys were not pinned before, by their names in `known_hosts`. */
  readonly newcomers: ReadonlySet<string>;
  /** Fires when a key is refused or cannot be recorded. Its reason is the error. */
  readonly refused: AbortSignal;
  close(): void;
}

/**
 * Answers OpenSSH's `KnownHostsCommand` from state, on a socket at `path`. OpenSSH asks first which
 * keys are known, to choose an algorithm, and again with the key that the host has shown. It waits
 * for that answer, so a new key is on record before anything is sent.
 */
export async function serveKnownHosts(path: string, { hostKeys, shell }: Job): Promise<KnownHosts> {
  const newcomers = new Set<string>();
  const refusal = new AbortController();
  const answer = async (question: string): Promise<string> => {
    const [reason, host = '', ...key] = question.split(' ');
    const pinned = hostKeys.find(host);
    if (reason !== 'HOSTNAME') return pinned === undefined ? '' : `${host} ${pinned}\n`;
    const shown = key.join(' ');
    const distrust = distrustOf(host, shown, pinned, shell);
    if (distrust) throw distrust;
    if (pinned === undefined) newcomers.add(host);
    await hostKeys.pin(host, shown);
    return `${host} ${shown}\n`;
  };

  let last = Promise.resolve();
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => {});
    const question = text(socket.iterator({ destroyOnReturn: false })).catch(() => '');
    last = last.then(async () => {
      try {
        socket.end(await answer(await question));
      } catch (thrown) {
        refusal.abort(thrown);
        socket.end();
      }
    });
  });
  await once(server.listen(path), 'listening');
  return { newcomers, refused: refusal.signal, close: () => void server.close() };
}
