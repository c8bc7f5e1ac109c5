import { once } from 'node:events';
import { createConnection } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import ssh2, { type Client } from 'ssh2';
import { failure, messageOf, systemCodeOf, TopoplanError } from '../../../model/diagnostic.js';
import { delayOf, within } from '../deadline.js';
import { methodsOf } from './credentials.js';
import { Denial, handshake, type Caller, type Hop } from './handshake.js';
import { describeLogin, knownNameOf, pinNameOf, type Login } from './login.js';
import { newHostPatience, type Patience } from './patience.js';
import { distrustOf } from './trust.js';

export interface Connection {
  /** It emits `close` if the connection is lost. */
  readonly client: Client;
  close(): void;
}

const reasons = new Map([
  ['ECONNREFUSED', 'it refused the connection'],
  ['ECONNRESET', 'it reset the connection'],
  ['EHOSTUNREACH', 'there is no route to it'],
  ['ENETUNREACH', 'there is no route to it'],
  ['ENOTFOUND', 'its name is not known'],
  ['EAI_AGAIN', 'its name could not be looked up'],
]);

/**
 * Logs in, through any jump hosts, and waits for a host that is not yet up. Throws a
 * `TopoplanError`: `ssh-unreachable`, `ssh-denied`, `ssh-credentials`, `host-key-changed`, or
 * `operation-cancelled` if the caller's signal fires first. Load this module lazily.
 */
export async function connect(
  login: Login,
  caller: Caller,
  patience: Patience = newHostPatience,
): Promise<Connection> {
  const hops = routeTo(login).map((hop) => ({
    login: hop,
    methods: methodsOf(hop, caller.shell),
    name: pinNameOf(routeTo(hop).map(knownNameOf)),
  }));
  const started = performance.now();
  const firstDenials = new Map<Hop, number>();
  let lastNews = '';

  for (let tries = 0; !caller.signal.aborted; tries++) {
    const outcome = await attempt(hops, caller, patience.attempt);
    if ('client' in outcome) return outcome;
    if (caller.signal.aborted) break;
    const { hop, thrown } = outcome;
    if (thrown instanceof TopoplanError) throw thrown;

    const isDenied = thrown instanceof Denial;
    if (isDenied && !firstDenials.has(hop)) firstDenials.set(hop, performance.now());
    const since = isDenied ? (firstDenials.get(hop) ?? started) : started;
    const limit = isDenied ? patience.login : patience.host;
    const remaining = limit - (performance.now() - since) / 1000;
    const role = hop.login === login ? '' : 'the jump host ';
    const subject = role + describeLogin(hop.login);
    const reason = isDenied ? 'it took none of the credentials' : reasonOf(thrown);
    if (remaining <= 0) {
      const waited = limit > 0 ? ` in ${limit} s` : '';
      const code = isDenied ? 'ssh-denied' : 'ssh-unreachable';
      throw failure(code, `Could not log in to ${subject}${waited}: ${reason}.`);
    }
    const news = `waiting up to ${limit} s for ${subject}: ${reason}`;
    if (news !== lastNews) caller.log(news, 'info');
    lastNews = news;
    // Servers lock out a client that fails to log in too often, so the pauses grow.
    const pause = Math.min(0.25 * 2 ** tries, isDenied ? 15 : 5, remaining);
    await sleep(delayOf(pause), undefined, { signal: caller.signal }).catch(() => undefined);
  }
  throw failure('operation-cancelled', `The wait for ${describeLogin(login)} was cancelled.`);
}

function routeTo(login: Login): Login[] {
  return [...(login.gateway ? routeTo(login.gateway) : []), login];
}

function reasonOf(thrown: unknown): string {
  return reasons.get(systemCodeOf(thrown) ?? '') ?? messageOf(thrown).trim();
}

async function attempt(
  hops: readonly Hop[],
  caller: Caller,
  seconds: number,
): Promise<Connection | { readonly hop: Hop; readonly thrown: unknown }> {
  const clients: Client[] = [];
  const streams: Duplex[] = [];
  const close = (): void => {
    for (const client of clients.toReversed()) client.end();
    for (const stream of streams) stream.destroy();
  };
  const open = async ({ host, port }: Login): Promise<Duplex> => {
    const gateway = clients.at(-1);
    if (gateway) return forward(gateway, host, port);
    const socket = createConnection({ host, port, noDelay: true });
    streams.push(socket);
    await once(socket, 'connect');
    return socket;
  };

  for (const hop of hops) {
    const client = new ssh2.Client();
    try {
      const entering = open(hop.login).then((stream) => handshake(client, stream, hop, caller));
      const key = await within(seconds, entering, caller.signal);
      // Another step may have pinned a key in the meantime.
      const distrust = distrustOf(hop.name, key, caller.hostKeys.find(hop.name), caller.shell);
      if (distrust) throw distrust;
      await caller.hostKeys.pin(hop.name, key);
    } catch (thrown) {
      close();
      return { hop, thrown };
    }
    clients.push(client);
  }
  const client = clients.at(-1);
  if (!client) throw new Error('a route has no host');
  return { client, close };
}

function forward(gateway: Client, host: string, port: number): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    gateway.forwardOut('127.0.0.1', 0, host, port, (thrown, channel) => {
      if (!thrown) return resolve(channel);
      const reason = thrown.message.replace('(SSH) Channel open failure: ', '');
      return reject(new Error(`the jump host could not reach it (${reason})`));
    });
  });
}
