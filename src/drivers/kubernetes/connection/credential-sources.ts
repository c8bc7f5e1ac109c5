import * as v from 'valibot';
import { canonicalText } from '../../../model/equality.js';
import type { ValueMap } from '../../../model/value.js';
import type { Access } from './access.js';
import { bearer, CredentialCache, type Credential } from './credential.js';
import { runPlugin } from './exec-plugin.js';
import { describeCluster } from './exported-kubeconfig.js';
import { exchangeGoogleKey, type GoogleKey } from './google-token.js';
import type { Surroundings } from './kubeconfig-files.js';
import type { ExecEntry, UserEntry } from './kubeconfig.js';
import type { Limits } from './limits.js';
import { Obstacle } from './obstacle.js';
import { certificateOf, readCredentialFile } from './pem.js';
import { Slots } from '../../../plugin/slots.js';

const mostPlugins = 8;
/** Files are read again this often, in milliseconds, as another program may rotate them. */
const fileLifetime = 60_000;

/** Finds each cluster's credentials. Those that call a plugin in the same way share its runs. */
export class CredentialSources {
  readonly #surroundings: Surroundings;
  readonly #limits: Limits;
  readonly #plugins = new Map<string, CredentialCache>();
  readonly #pluginSlots = new Slots(mostPlugins);

  constructor(surroundings: Surroundings, limits: Limits) {
    this.#surroundings = surroundings;
    this.#limits = limits;
  }

  of(access: Access, authority: string | undefined, googleKey?: GoogleKey): CredentialCache {
    const { user } = access;
    if (!access.server.startsWith('https:')) return new CredentialCache(() => Promise.resolve({}));
    if (googleKey !== undefined) {
      return new CredentialCache(async (signal) => ({
        ...(await exchangeGoogleKey(googleKey, this.#surroundings, this.#limits, signal)),
        certificate: await certificateOf(user),
      }));
    }
    // As in kubectl, a credential in the file itself comes before a plugin.
    if (user.exec === undefined || hasStoredCredential(user)) {
      return new CredentialCache(() => readCredential(user));
    }
    const cluster = user.exec.provideClusterInfo ? describeCluster(access, authority) : undefined;
    return this.#plugin(user.exec, cluster);
  }

  #plugin(exec: ExecEntry, cluster: ValueMap | undefined): CredentialCache {
    const key = JSON.stringify(exec) + canonicalText(cluster ?? null);
    const call = { ...this.#surroundings, exec, cluster, timeout: this.#limits.plugin };
    const cache =
      this.#plugins.get(key) ??
      new CredentialCache((signal) => this.#pluginSlots.run(() => runPlugin(call, signal)));
    this.#plugins.set(key, cache);
    return cache;
  }
}

export function hasStoredCredential(user: UserEntry): boolean {
  const certificate = user['client-certificate'] ?? user['client-certificate-data'];
  return Boolean(user.token ?? user.tokenFile ?? user.username ?? certificate);
}

async function readCredential(user: UserEntry): Promise<Credential> {
  return {
    authorization: await authorizationOf(user),
    certificate: await certificateOf(user),
    expiry: Date.now() + fileLifetime,
  };
}

async function authorizationOf(user: UserEntry): Promise<string | undefined> {
  const { token, tokenFile, username, password = '' } = user;
  if (tokenFile !== undefined) {
    const reading = readCredentialFile('token', tokenFile).then(bearer);
    return token === undefined ? reading : reading.catch(() => bearer(token));
  }
  if (token !== undefined) return bearer(token);
  if (username !== undefined) {
    return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  }
  const provider = user['auth-provider'];
  return provider && bearer(unexpired(provider.config?.['id-token'] ?? ''));
}

const claimsSchema = v.pipe(v.string(), v.parseJson(), v.object({ exp: v.number() }));

/** A refresh would use up the refresh token, and kubectl's own copy would then be dead. */
function unexpired(idToken: string): string {
  const payload = Buffer.from(idToken.split('.')[1] ?? '', 'base64url').toString();
  const claims = v.safeParse(claimsSchema, payload);
  if (claims.success && claims.output.exp * 1000 > Date.now()) return idToken;
  const hint = 'Run any kubectl command to refresh it, or use an exec plugin.';
  throw new Obstacle('the oidc auth-provider has no id-token that is still valid', 'final', hint);
}
