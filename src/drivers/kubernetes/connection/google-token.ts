import { sign } from 'node:crypto';
import * as v from 'valibot';
import { failure } from '../../../model/diagnostic.js';
import { isMap, type Value, type ValueMap } from '../../../model/value.js';
import { contentOf } from './answer.js';
import { bearer, type Credential } from './credential.js';
import { mapWith, optional, readFields, text } from './fields.js';
import type { Surroundings } from './kubeconfig-files.js';
import type { Limits } from './limits.js';
import { Obstacle } from './obstacle.js';
import { isLoopback, proxyFor } from './proxy.js';
import { addressOf } from './server-url.js';
import { Transport } from './transport.js';

const scopes = ['cloud-platform', 'userinfo.email'].map(
  (name) => `https://www.googleapis.com/auth/${name}`,
);
const lifetimeSeconds = 3600;
const renewalMarginSeconds = 300;

function isPrivate(address: string): boolean {
  const url = URL.parse(address);
  if (url?.protocol === 'http:') return isLoopback(addressOf(url).host);
  return url?.protocol === 'https:';
}

const keySchema = mapWith({
  client_email: text,
  private_key: text,
  private_key_id: optional(text),
  token_uri: v.pipe(text, v.check(isPrivate, 'must be an https URL')),
});
const grantSchema = v.object({
  access_token: v.string(),
  expires_in: v.optional(v.number(), lifetimeSeconds),
});

export type GoogleKey = v.InferOutput<typeof keySchema>;

export function readGoogleKey(given: string | ValueMap): GoogleKey {
  const source = { code: 'invalid-settings', name: 'gcp_service_account' };
  if (typeof given !== 'string') return readFields(keySchema, given, source);
  const json = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson()), given);
  if (json.success) return readFields(keySchema, json.output as Value, source);
  throw failure(source.code, `The setting ${source.name} is not JSON.`, { path: [source.name] });
}

/** The JWT bearer grant of RFC 7523, at the key's own `token_uri`. */
export async function exchangeGoogleKey(
  key: GoogleKey,
  { environment }: Surroundings,
  limits: Limits,
  signal: AbortSignal,
): Promise<Credential> {
  const url = new URL(key.token_uri);
  const grant_type = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
  const request = {
    method: 'POST',
    path: url.pathname + url.search,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams({ grant_type, assertion: assertionOf(key) }).toString(),
    signal,
  };
  const transport = new Transport({ url, proxy: proxyFor(url, environment) }, limits);
  try {
    const response = await transport.exchange(() => Promise.resolve(request));
    const content = await contentOf(response);
    const grant = v.safeParse(grantSchema, content);
    if (response.status !== 200 || !grant.success) throw refusal(response.status, content);
    const expiry = Date.now() + (grant.output.expires_in - renewalMarginSeconds) * 1000;
    return { authorization: bearer(grant.output.access_token), expiry };
  } catch (thrown) {
    if (!(thrown instanceof Obstacle)) throw thrown;
    const kind = thrown.kind === 'final' ? 'final' : 'unconnected';
    throw new Obstacle(`${url.host} gave no token, as ${thrown.message}`, kind);
  } finally {
    transport.disconnect();
  }
}

function refusal(status: number, content: Value): Obstacle {
  const said = isMap(content) ? (content['error_description'] ?? content['error']) : undefined;
  const reason = `it answered ${status}${typeof said === 'string' ? ` (${said})` : ''}`;
  return new Obstacle(reason, status >= 500 ? 'unconnected' : 'final');
}

function assertionOf(key: GoogleKey): string {
  const now = Math.floor(Date.now() / 1000);
  const header = { alg: 'RS256', typ: 'JWT', kid: key.private_key_id };
  const claims = {
    iss: key.client_email,
    scope: scopes.join(' '),
    aud: key.token_uri,
    iat: now,
    exp: now + lifetimeSeconds,
  };
  const signed = [header, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  try {
    return `${signed}.${sign('sha256', Buffer.from(signed), key.private_key).toString('base64url')}`;
  } catch {
    throw new Obstacle('the private_key of gcp_service_account is not a key in PEM form');
  }
}
