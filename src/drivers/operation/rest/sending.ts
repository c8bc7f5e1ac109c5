import { amountOf, entriesOf, flagOf, itemsOf, textOf } from '../../../model/calls/fields.js';
import { hostOf } from '../../../model/calls/rest-fields.js';
import { conceal } from '../../../model/secret.js';
import { isMap, type ValueMap } from '../../../model/value.js';
import { Fault, type Attempt } from '../calls/attempt.js';
import { bodyOf, targetOf, type Body, type ReadFile } from './encoding.js';
import { basicLogin, Breakdown, cookiesIn, exchange, headerIn } from './exchange.js';
import type { Headers, Request, Response } from './exchange.js';
import { routeOf, type Route } from './route.js';

export interface Answer extends Response {
  /** The method and the URL without its query, for messages. */
  readonly subject: string;
}

const mostRedirects = 30;
const redirects = new Set([301, 302, 303, 307, 308]);
/** Any other header may be a credential, whatever its name. */
const harmlessHeader = /^(accept(-.*)?|content-(type|length)|user-agent)$/i;

/** Sends a call to the first of its hosts that can be reached. */
export async function send(call: ValueMap, read: ReadFile, attempt: Attempt): Promise<Answer> {
  const route = routeOf(call, attempt);
  const body = bodyOf(call, read);
  const method = textOf(call['method']).toUpperCase();
  const headers = headersOf(call, method, body);
  attempt.learn(conceal(headerIn(headers, 'authorization')?.split(' ').at(-1) ?? null));
  const target = targetOf(call);
  const reasons: string[] = [];
  for (const origin of originsOf(call)) {
    const subject = `${method} ${origin.origin}${target.split('?')[0]}`;
    try {
      const request = { method, origin, target, headers, body: body?.bytes };
      return { ...(await follow(request, route, attempt)), subject };
    } catch (thrown) {
      if (!(thrown instanceof Breakdown)) throw thrown;
      reasons.push(`${subject} (${thrown.message})`);
      // The next host would do again what this one may have done.
      if (thrown.wasSent && method !== 'GET' && method !== 'HEAD') break;
    }
  }
  const isRecoverable = flagOf(call['retry_on_connection_error']);
  throw new Fault(`got no answer to ${reasons.join(' or ')}`, isRecoverable);
}

function originsOf(call: ValueMap): URL[] {
  const hosts = [call['hosts'], call['host']].map((it) => itemsOf(it)).find((it) => it.length > 0);
  if (!hosts) throw new Fault('has a call with no "host" or "hosts"');
  const scheme = flagOf(call['ssl']) ? 'https' : 'http';
  const port = amountOf(call['port']) > 0 ? `:${amountOf(call['port'])}` : '';
  return hosts.map((host) => new URL(`${scheme}://${hostOf(textOf(host))}${port}`));
}

/** Later ones win, and null takes a default away. */
function headersOf(call: ValueMap, method: string, body: Body | undefined): Headers {
  const { auth } = call;
  const headers = new Map<string, readonly [string, string]>();
  const set = (name: string, value: string): unknown =>
    headers.set(name.toLowerCase(), [name, value]);
  set('User-Agent', 'topoplan');
  set('Accept-Encoding', 'gzip, deflate');
  set('Accept', '*/*');
  if (body?.type) set('Content-Type', body.type);
  for (const [name, value] of entriesOf(call['headers'])) {
    if (value === null) headers.delete(name.toLowerCase());
    else set(name, textOf(value));
  }
  if (isMap(auth)) set('Authorization', basicLogin(textOf(auth['user']), textOf(auth['password'])));
  if (body || (method !== 'GET' && method !== 'HEAD')) {
    set('Content-Length', String(body?.bytes.length ?? 0));
  }
  return [...headers.values()];
}

async function follow(first: Request, start: Route, attempt: Attempt): Promise<Response> {
  let [request, route] = [first, start];
  const cookies = new Map<string, string>();
  for (let hops = 0; hops <= mostRedirects; hops++) {
    const response = await exchange(request, route, attempt.signal).catch((thrown: unknown) => {
      throw hops > 0 && thrown instanceof Breakdown ? new Breakdown(thrown.message, true) : thrown;
    });
    const location = headerIn(response.headers, 'location');
    if (!redirects.has(response.status) || location === undefined) return response;

    const next = redirected(request, response.status, location);
    if (isSameParty(request.origin, next.origin)) {
      for (const [name, value] of cookiesIn(response.headers)) cookies.set(name, value);
      const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
      request = { ...next, headers: cookie ? [...next.headers, ['Cookie', cookie]] : next.headers };
      continue;
    }
    const content = next.body?.toString() ?? '';
    if (attempt.redact(content) !== content) {
      throw new Fault(`was asked to send a body with a secret on to ${next.origin.origin}`);
    }
    cookies.clear();
    route = { ...route, identity: {} };
    request = { ...next, headers: next.headers.filter(([name]) => harmlessHeader.test(name)) };
  }
  throw new Fault(`was redirected more than ${mostRedirects} times`);
}

/** As browsers and Python's requests do, only 307 and 308 keep the body. */
function redirected(request: Request, status: number, location: string): Request {
  const base = request.origin.origin + request.target;
  const spelt = Buffer.from(location, 'latin1').toString();
  const url = URL.canParse(spelt, base) ? new URL(spelt, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Fault('was redirected to what is no http or https URL');
  }
  const keepsBody = status >= 307;
  const becomesGet = status === 301 ? request.method === 'POST' : !keepsBody;
  const dropped = keepsBody ? /^cookie$/i : /^(cookie|content-(type|length)|transfer-encoding)$/i;
  return {
    method: becomesGet && request.method !== 'HEAD' ? 'GET' : request.method,
    origin: new URL(url.origin),
    target: url.pathname + url.search,
    headers: request.headers.filter(([name]) => !dropped.test(name)),
    body: keepsBody ? request.body : undefined,
  };
}

/** One origin, or a host's step up from http to https on the usual ports. */
function isSameParty(from: URL, to: URL): boolean {
  const isUpgrade = from.port === '' && to.protocol === 'https:' && to.host === from.host;
  return from.origin === to.origin || isUpgrade;
}
