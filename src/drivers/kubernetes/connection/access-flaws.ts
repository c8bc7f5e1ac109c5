import type { ClusterEntry, ExecEntry, UserEntry } from './kubeconfig.js';
import { parseProxy, proxyRule } from './proxy.js';

const stableVersion = 'client.authentication.k8s.io/v1';
const execVersions = [stableVersion, `${stableVersion}beta1`];
const interactiveModes = ['Never', 'IfAvailable', 'Always'];

type Check = readonly [isBroken: unknown, flaw: string];

/** What kubectl would refuse in a cluster and its user, each as the end of a sentence. */
export function flawsOf(cluster: ClusterEntry, user: UserEntry): string[] {
  const checks = [
    ...clusterChecks(cluster),
    ...userChecks(user),
    ...(user.exec ? execChecks(user.exec) : []),
  ];
  return checks.filter(([isBroken]) => isBroken).map(([, flaw]) => flaw);
}

function exclusive<T>(entry: T, one: keyof T & string, other: keyof T & string): Check {
  return [entry[one] && entry[other], `${one} and ${other} cannot both be set`];
}

function clusterChecks(cluster: ClusterEntry): Check[] {
  const proxy = cluster['proxy-url'];
  return [
    exclusive(cluster, 'certificate-authority', 'certificate-authority-data'),
    exclusive(cluster, 'certificate-authority', 'insecure-skip-tls-verify'),
    exclusive(cluster, 'certificate-authority-data', 'insecure-skip-tls-verify'),
    [proxy && !parseProxy(proxy), `proxy-url ${proxyRule}`],
  ];
}

function userChecks(user: UserEntry): Check[] {
  const hasCertificate = user['client-certificate'] ?? user['client-certificate-data'];
  const hasKey = user['client-key'] ?? user['client-key-data'];
  const extras = Object.keys(user['as-user-extra'] ?? {});
  const provider = user['auth-provider']?.name;
  return [
    exclusive(user, 'client-certificate', 'client-certificate-data'),
    exclusive(user, 'client-key', 'client-key-data'),
    exclusive(user, 'exec', 'auth-provider'),
    [
      (user.token ?? user.tokenFile) && (user.username ?? user.password),
      'a token and a username or password cannot both be set',
    ],
    [hasCertificate && !hasKey, 'the client certificate has no client-key'],
    [
      !user.as && (user['as-uid'] || user['as-groups']?.length || extras.length),
      'as-uid, as-groups and as-user-extra need a user in "as"',
    ],
    [
      provider !== undefined && provider !== 'oidc',
      `the auth-provider "${provider}" is not supported; use an exec plugin, as kubectl now does`,
    ],
  ];
}

function execChecks({ command, apiVersion = '', interactiveMode, env }: ExecEntry): Check[] {
  const mode = interactiveMode ?? (apiVersion === stableVersion ? '' : 'IfAvailable');
  return [
    [!command, 'exec has no command'],
    [!execVersions.includes(apiVersion), `exec.apiVersion must be ${execVersions.join(' or ')}`],
    [!interactiveModes.includes(mode), 'exec.interactiveMode must be Never, IfAvailable or Always'],
    [env?.some(({ name }) => name === ''), 'a variable in exec.env has no name'],
  ];
}
