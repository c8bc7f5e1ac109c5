import { resolve } from 'node:path';
import { error, failure, TopoplanError } from '../../../model/diagnostic.js';
import { suggest } from '../../../model/suggestion.js';
import { flawsOf } from './access-flaws.js';
import { invalidKubeconfig } from './kubeconfig.js';
import type { ClusterEntry, Kubeconfig, UserEntry } from './kubeconfig.js';
import { normalServer, serverRule } from './server-url.js';
import { hasOwnCredentials, type Settings } from './settings.js';

/** Where settings lead, and as whom: a kubeconfig's entries with the settings laid over them. */
export interface Access {
  readonly server: string;
  readonly context: string | undefined;
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
}

export function resolveAccess(
  settings: Settings,
  kubeconfig: Kubeconfig | undefined,
  projectFolder: string,
): Access {
  const context = settings.context ?? kubeconfig?.current;
  const chosen = kubeconfig && entriesOf(kubeconfig, context, settings);
  const cluster = overrideCluster(chosen?.cluster ?? {}, settings, projectFolder);
  const user = overrideUser(chosen?.user ?? {}, settings, projectFolder);
  const server = normalServer(cluster.server ?? '');
  const flaws = flawsOf(cluster, user);
  if (server === undefined) flaws.unshift(`the server ${serverRule}`);
  else if (flaws.length === 0) return { server, context, cluster, user };
  const where = `In the context "${context}" of ${kubeconfig?.name}`;
  throw new TopoplanError(flaws.map((flaw) => error(invalidKubeconfig, `${where}, ${flaw}.`)));
}

function entriesOf(kubeconfig: Kubeconfig, name: string | undefined, settings: Settings) {
  if (name === undefined) {
    if (settings.host !== undefined && hasOwnCredentials(settings)) return undefined;
    throw failure(invalidKubeconfig, `There is no current context in ${kubeconfig.name}.`, {
      hint: 'Name a context, or choose one with "kubectl config use-context".',
    });
  }
  const find = <T>(kind: string, entries: ReadonlyMap<string, T>, wanted: string): T => {
    const entry = entries.get(wanted);
    if (entry !== undefined) return entry;
    const hint = suggest(wanted, entries.keys());
    const message = `There is no ${kind} "${wanted}" in ${kubeconfig.name}.`;
    throw failure(invalidKubeconfig, message, { path: ['context'], ...(hint && { hint }) });
  };
  const { cluster = '', user } = find('context', kubeconfig.contexts, name);
  const needsUser = user !== undefined && !hasOwnCredentials(settings);
  return {
    cluster: find('cluster', kubeconfig.clusters, cluster),
    user: needsUser ? find('user', kubeconfig.users, user) : kubeconfig.users.get(user ?? ''),
  };
}

function overrideCluster(entry: ClusterEntry, settings: Settings, folder: string): ClusterEntry {
  const { host, ca_certificate: authority, verify_tls: isVerified } = settings;
  const cluster = { ...entry };
  if (host !== undefined && host !== normalServer(entry.server ?? '')) {
    cluster.server = host;
    cluster['tls-server-name'] = undefined;
  }
  if (authority !== undefined || isVerified === false) {
    const source = isVerified === false ? {} : pemSource(authority, folder);
    cluster['certificate-authority'] = source.file;
    cluster['certificate-authority-data'] = source.data;
  }
  if (authority !== undefined || isVerified !== undefined) {
    cluster['insecure-skip-tls-verify'] = isVerified === false;
  }
  return cluster;
}

function overrideUser(entry: UserEntry, settings: Settings, folder: string): UserEntry {
  if (!hasOwnCredentials(settings)) return withVariables(entry, settings);
  const certificate = pemSource(settings.client_certificate, folder);
  const key = pemSource(settings.client_key, folder);
  return {
    token: settings.token,
    'client-certificate': certificate.file,
    'client-certificate-data': certificate.data,
    'client-key': key.file,
    'client-key-data': key.data,
    as: entry.as,
    'as-uid': entry['as-uid'],
    'as-groups': entry['as-groups'],
    'as-user-extra': entry['as-user-extra'],
  };
}

function withVariables(entry: UserEntry, settings: Settings): UserEntry {
  if (entry.exec === undefined) return entry;
  const added = Object.entries(settings.exec_environment ?? {}).flatMap(([name, value]) =>
    value === null ? [] : [{ name, value }],
  );
  return { ...entry, exec: { ...entry.exec, env: [...(entry.exec.env ?? []), ...added] } };
}

function pemSource(given: string | undefined, folder: string): { file?: string; data?: string } {
  if (given === undefined) return {};
  if (given.includes('-----BEGIN')) return { data: Buffer.from(given).toString('base64') };
  const isEncoded = Buffer.from(given, 'base64').includes('-----BEGIN');
  return isEncoded ? { data: given.replaceAll(/\s/g, '') } : { file: resolve(folder, given) };
}
