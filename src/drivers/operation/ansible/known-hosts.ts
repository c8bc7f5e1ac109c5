import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Job } from '../runner.js';
import { pinNameOf } from '../ssh/login.js';
import { distrustOf } from '../ssh/trust.js';

/** The whole of the command that OpenSSH asks: it passes the question on, and prints the answer. */
export const askingProgram =
  'const [path, ...words] = process.argv.slice(1);' +
  'require("net").connect(path).end(words.join(" ")).pipe(process.stdout)';

export interface KnownHosts {
  /** Those whose keys were not pinned before, by the names of their pins. */
  readonly newcomers: ReadonlySet<string>;
  /** Whether a host that is reached directly had no pin when the operation began. */
  isNew(host: string): boolean;
  /** Fires when a key is refused or cannot be recorded. Its reason is the error. */
  readonly refused: AbortSignal;
  close(): void;
}

/**
 * Answers OpenSSH's `KnownHostsCommand` from state, on a socket at `path`. OpenSSH asks first which
 * keys are known, to choose an algorithm, and again with the key that the host has shown. It waits
 * for that answer, so a new key is on record before anything is sent.
 *
 * A question starts with a name for the connection and the id of the process that asks. Each host of
 * a route has a process of its own, which asks only after that of the host before it has logged in.
 */
export async function serveKnownHosts(path: string, { hostKeys, shell }: Job): Promise<KnownHosts> {
  const newcomers = new Set<string>();
  const refusal = new AbortController();
  const routes = new Map<string, Map<string, string>>();
  const answer = async (question: string): Promise<string> => {
    const [connection = '', asker = '', reason, host = '', ...key] = question.split(' ');
    const route = routes.get(connection) ?? new Map<string, string>();
    routes.set(connection, route.set(asker, host));
    const name = pinNameOf([...route.values()]);
    const pinned = hostKeys.find(name);
    if (reason !== 'HOSTNAME') return pinned === undefined ? '' : `${host} ${pinned}\n`;
    const shown = key.join(' ');
    const distrust = distrustOf(name, shown, pinned, shell);
    if (distrust) throw distrust;
    if (pinned === undefined) newcomers.add(name);
    await hostKeys.pin(name, shown);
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
  return {
    newcomers,
    isNew: (host) => newcomers.has(host) || hostKeys.find(host) === undefined,
    refused: refusal.signal,
    close: () => void server.close(),
  };
}
