import { isMap, mapChildren, mapOf, type Value, type ValueMap } from '../../../model/value.js';
import type { Access } from './access.js';
import type { Route } from './dial.js';
import type { UserEntry } from './kubeconfig.js';
import { base64Of } from './pem.js';

const execExtension = 'client.authentication.k8s.io/exec';

/** The `spec.cluster` of an ExecCredential. */
export function describeCluster({ server, cluster }: Access, authority?: string): ValueMap {
  return withoutAbsent({
    ...cluster,
    server,
    'certificate-authority': undefined,
    'certificate-authority-data': base64Of(authority),
    extensions: undefined,
    config: cluster.extensions?.find(({ name }) => name === execExtension)?.extension,
  });
}

/** A kubeconfig with one context, that takes the same route. */
export function exportKubeconfig(access: Access, route: Route, user: UserEntry): ValueMap {
  const name = access.context ?? 'topoplan';
  const cluster = {
    ...access.cluster,
    server: access.server,
    'certificate-authority': undefined,
    'certificate-authority-data': base64Of(route.authority),
    'proxy-url': route.proxy?.href.replace(/^socks5h:/, 'socks5:'),
  };
  return withoutAbsent({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  });
}

function withoutAbsent(fields: object): ValueMap {
  const clean = (value: Value): Value =>
    isMap(value) ? withoutAbsent(value) : mapChildren(value, clean);
  const entries: [string, Value | undefined][] = Object.entries(fields);
  return mapOf(
    entries.flatMap(([key, value]) => (value === undefined ? [] : [[key, clean(value)]])),
  );
}
