import type { Kubeconfig } from './kubeconfig.js';
import { normalServer } from './server-url.js';

const indexes = new WeakMap<Kubeconfig, ReadonlyMap<string | undefined, readonly string[]>>();

/** The one context that leads to a server. Of several, it is the one with the user of `former`. */
export function soleContextOf(
  kubeconfig: Kubeconfig,
  server: string,
  former: string,
): string | undefined {
  const index = indexes.get(kubeconfig) ?? contextsByServer(kubeconfig);
  indexes.set(kubeconfig, index);
  const leading = index.get(server) ?? [];
  const userOf = (context: string) => kubeconfig.contexts.get(context)?.user;
  const isAlike = (context: string) => userOf(former) && userOf(context) === userOf(former);
  const candidates = leading.length > 1 ? leading.filter(isAlike) : leading;
  return candidates.length === 1 ? candidates[0] : undefined;
}

function contextsByServer({ contexts, clusters }: Kubeconfig) {
  const index = new Map<string | undefined, string[]>();
  for (const [name, { cluster = '' }] of contexts) {
    const server = normalServer(clusters.get(cluster)?.server ?? '');
    const names = index.get(server) ?? [];
    names.push(name);
    index.set(server, names);
  }
  return index;
}
