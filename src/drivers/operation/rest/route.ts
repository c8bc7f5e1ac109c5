import { readFileSync } from 'node:fs';
import { BlockList, isIP } from 'node:net';
import { resolve } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { amountOf, entriesOf, flagOf, itemsOf, textOf } from '../../../model/calls/fields.js';
import { systemCodeOf } from '../../../model/diagnostic.js';
import { conceal } from '../../../model/secret.js';
import type { Value, ValueMap } from '../../../model/value.js';
import { Fault, type Attempt } from '../calls/attempt.js';
import type { Variables } from '../site.js';

/** How requests reach their server. */
export interface Route {
  readonly trust: Pick<ConnectionOptions, 'ca' | 'rejectUnauthorized'>;
  readonly identity: Pick<ConnectionOptions, 'cert' | 'key'>;
  /** In seconds: to connect, and for the server to stay silent. */
  readonly patience: { readonly connect: number; readonly read: number };
  proxyFor(url: URL): URL | undefined;
}

export function routeOf(call: ValueMap, attempt: Attempt): Route {
  const { environment, workingDirectory } = attempt.job.shell;
  const pem = (name: string, value: Value): string => {
    const text = textOf(value);
    if (text.includes('-----BEGIN')) return text;
    try {
      return readFileSync(resolve(workingDirectory, text), 'utf8');
    } catch (thrown) {
      const code = systemCodeOf(thrown);
      throw new Fault(`has a "${name}" that is neither PEM text nor a readable file (${code})`);
    }
  };
  const isSecure = flagOf(call['ssl']) === true;
  const { verify = true } = call;
  const bundle = environment['REQUESTS_CA_BUNDLE'] || environment['CURL_CA_BUNDLE'];
  const isChecked = flagOf(verify);
  const authority = isChecked === undefined ? verify : isChecked && bundle;
  const [cert, key = cert] = isSecure ? itemsOf(call['cert']).map((it) => pem('cert', it)) : [];
  const [connect, read = connect] = itemsOf(call['timeout']).map((it) => amountOf(it));
  const proxies = new Map(entriesOf(call['proxies']));
  return {
    trust: {
      rejectUnauthorized: isChecked !== false,
      ...(authority && { ca: pem('verify', authority) }),
    },
    identity: { cert, key },
    patience: { connect: connect ?? 30, read: read ?? 600 },
    proxyFor: (url) => {
      const proxy = proxyUrlOf(proxyTextFor(url, proxies, environment));
      if (proxy?.password) attempt.learn(conceal(proxy.password));
      return proxy;
    },
  };
}

function proxyTextFor(url: URL, given: ReadonlyMap<string, Value>, environment: Variables): string {
  const scheme = url.protocol.slice(0, -1);
  const keys = [`${scheme}://${url.hostname}`, scheme, `all://${url.hostname}`, 'all'];
  const key = keys.find((it) => given.has(it));
  if (key !== undefined) return textOf(given.get(key));
  const variable = (name: string): string =>
    environment[`${name}_proxy`] ?? environment[`${name.toUpperCase()}_PROXY`] ?? '';
  const exempt = `${textOf(given.get('no_proxy'))},${variable('no')}`.split(',');
  if (exempt.some((entry) => covers(entry.trim().toLowerCase(), url))) return '';
  return variable(scheme) || variable('all');
}

/** An entry of `no_proxy`: `*`, a domain, a host with or without its port, or an IPv4 network. */
function covers(entry: string, url: URL): boolean {
  const [, network = '', bits] = /^([\d.]+)\/([12]?\d|3[0-2])$/.exec(entry) ?? [];
  if (isIP(network) === 4) {
    const networks = new BlockList();
    networks.addSubnet(network, Number(bits));
    return networks.check(url.hostname);
  }
  const domain = entry.replace(/^\./, '');
  const names = [bareHost(url), url.host];
  return entry === '*' || (domain !== '' && names.some((it) => `.${it}`.endsWith(`.${domain}`)));
}

function proxyUrlOf(text: string): URL | undefined {
  if (text === '') return undefined;
  const whole = text.includes('://') ? text : `http://${text}`;
  if (/^https?:/i.test(whole) && URL.canParse(whole)) return new URL(whole);
  throw new Fault('has a proxy that is no http or https URL');
}

/** Without the brackets of an IPv6 address. */
export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}
