import { warning } from '../../../model/diagnostic.js';
import type { Warn } from '../../../model/driver.js';
import type { Access } from './access.js';
import type { ApiServer } from './api-server.js';
import { Client, type Endpoint } from './client.js';
import { hasStoredCredential, type CredentialSources } from './credential-sources.js';
import { Discovery } from './discovery.js';
import { exportKubeconfig } from './exported-kubeconfig.js';
import type { GoogleKey } from './google-token.js';
import { standingHeaders } from './headers.js';
import type { Surroundings } from './kubeconfig-files.js';
import type { UserEntry } from './kubeconfig.js';
import type { Limits } from './limits.js';
import { unreachable, type Obstacle } from './obstacle.js';
import { authorityOf } from './pem.js';
import { parseProxy, proxyFor } from './proxy.js';

export interface ClusterOptions extends Pick<Surroundings, 'environment'> {
  readonly access: Access;
  readonly googleKey: GoogleKey | undefined;
  readonly sources: CredentialSources;
  readonly limits: Limits;
  readonly warn: Warn;
}

export function openCluster(options: ClusterOptions): ApiServer {
  const { access, limits } = options;
  warnOfExposure(options);
  const client = new Client(access.server, limits, () => endpointOf(options));
  const discovery = new Discovery(access.server, (request) => client.send(request));
  return {
    send: (request) => client.send(request),
    async findKind(apiVersion, kind, isFresh) {
      client.throwIfEnded();
      return discovery.findKind(apiVersion, kind, isFresh);
    },
    async versionsOf(group, kind) {
      client.throwIfEnded();
      return discovery.versionsOf(group, kind);
    },
    kubeconfig: () =>
      client.use(async (endpoint) =>
        exportKubeconfig(access, endpoint.route, await exportedUser(options, endpoint)),
      ),
    close: () => client.close(),
  };
}

export function unreachableCluster(server: string, obstacle: Obstacle): ApiServer {
  const refuse = () => Promise.reject(unreachable(server, obstacle));
  const close = () => Promise.resolve();
  return { send: refuse, findKind: refuse, versionsOf: refuse, kubeconfig: refuse, close };
}

async function endpointOf(options: ClusterOptions): Promise<Endpoint> {
  const { access, googleKey, sources, environment } = options;
  const { cluster } = access;
  const url = new URL(access.server);
  const authority = await authorityOf(cluster);
  const route = {
    url,
    authority,
    proxy: parseProxy(cluster['proxy-url'] ?? '') ?? proxyFor(url, environment),
    serverName: cluster['tls-server-name'],
    isUnverified: cluster['insecure-skip-tls-verify'],
  };
  const credentials = sources.of(access, authority, googleKey);
  return { route, credentials, headers: standingHeaders(access) };
}

async function exportedUser(options: ClusterOptions, endpoint: Endpoint): Promise<UserEntry> {
  const { user } = options.access;
  // Another program would refresh an auth-provider's token into a file that is then thrown away.
  if (options.googleKey || (user['auth-provider'] && !user.username)) {
    const { authorization } = await endpoint.credentials.get();
    return { ...user, 'auth-provider': undefined, token: authorization?.replace('Bearer ', '') };
  }
  // The plugin finds its logins under HOME, which the other program may have been given its own of.
  const value = options.environment['HOME'];
  if (user.exec === undefined || value === undefined) return user;
  const env = [{ name: 'HOME', value }, ...(user.exec.env ?? [])];
  return { ...user, exec: { ...user.exec, env } };
}

function warnOfExposure({ access, googleKey, warn }: ClusterOptions): void {
  const { server, cluster, user } = access;
  if (server.startsWith('https:')) {
    if (!cluster['insecure-skip-tls-verify']) return;
    const hint = "Give the cluster's certificate authority, and turn the check back on.";
    warn(warning('tls-unverified', `The certificate of ${server} is not checked.`, { hint }));
  } else if (hasStoredCredential(user) || (googleKey ?? user.exec ?? user['auth-provider'])) {
    warn(warning('credentials-unused', `No credentials are sent to ${server}, which has no TLS.`));
  }
}
