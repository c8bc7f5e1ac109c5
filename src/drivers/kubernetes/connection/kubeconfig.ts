import { resolve } from 'node:path';
import * as v from 'valibot';
import { failure, hasErrors, TopoplanError } from '../../../model/diagnostic.js';
import type { Value, ValueMap } from '../../../model/value.js';
import { parseYaml } from '../../../model/yaml.js';
import { flag, listOf, mapWith, namedBy, optional, readFields, text } from './fields.js';

export const invalidKubeconfig = 'invalid-kubeconfig';

const word = optional(text);
const anything = v.optional(v.unknown());

const cluster = mapWith({
  server: word,
  'tls-server-name': word,
  'insecure-skip-tls-verify': optional(flag),
  'certificate-authority': word,
  'certificate-authority-data': word,
  'proxy-url': word,
  'disable-compression': optional(flag),
  extensions: optional(listOf(mapWith({ name: text, extension: anything }))),
});

const exec = mapWith({
  apiVersion: word,
  command: word,
  args: optional(listOf(text)),
  env: optional(listOf(mapWith({ name: text, value: v.nullish(text, '') }))),
  installHint: word,
  provideClusterInfo: optional(flag),
  interactiveMode: word,
});

const user = mapWith({
  'client-certificate': word,
  'client-certificate-data': word,
  'client-key': word,
  'client-key-data': word,
  token: word,
  tokenFile: word,
  username: word,
  password: word,
  as: word,
  'as-uid': word,
  'as-groups': optional(listOf(text)),
  'as-user-extra': optional(namedBy(listOf(text))),
  'auth-provider': optional(mapWith({ name: text, config: optional(namedBy(word)) })),
  exec: optional(exec),
});

const context = mapWith({ cluster: word, user: word });

const name = v.nullish(text, '');
const schema = mapWith({
  'current-context': word,
  clusters: optional(listOf(mapWith({ name, cluster: v.nullish(cluster, {}) }))),
  users: optional(listOf(mapWith({ name, user: v.nullish(user, {}) }))),
  contexts: optional(listOf(mapWith({ name, context: v.nullish(context, {}) }))),
});

export type ClusterEntry = v.InferOutput<typeof cluster>;
export type UserEntry = v.InferOutput<typeof user>;
export type ExecEntry = v.InferOutput<typeof exec>;
type ContextEntry = v.InferOutput<typeof context>;

/** Every path in it is absolute. */
export interface Kubeconfig {
  /** What messages call it. */
  readonly name: string;
  readonly current: string | undefined;
  readonly clusters: ReadonlyMap<string, ClusterEntry>;
  readonly users: ReadonlyMap<string, UserEntry>;
  readonly contexts: ReadonlyMap<string, ContextEntry>;
}

/** Paths in the content start from `folder`. Keys that kubectl passes over are passed over. */
export function parseKubeconfig(
  content: string | ValueMap,
  name: string,
  folder: string,
): Kubeconfig {
  const value = typeof content === 'string' ? parseText(content, name) : content;
  const file = readFields(schema, value ?? {}, { code: invalidKubeconfig, name });

  const index = <T extends { name: string }, R>(
    kind: string,
    entries: readonly T[] | undefined,
    read: (entry: T) => R,
  ): Map<string, R> => {
    const found = new Map<string, R>();
    for (const entry of entries ?? []) {
      if (found.has(entry.name)) {
        throw failure(invalidKubeconfig, `In ${name}, two ${kind} are named "${entry.name}".`);
      }
      found.set(entry.name, read(entry));
    }
    return found;
  };
  return {
    name,
    current: file['current-context'],
    clusters: index('clusters', file.clusters, (entry) => anchorCluster(entry.cluster, folder)),
    users: index('users', file.users, (entry) => anchorUser(entry.user, folder)),
    contexts: index('contexts', file.contexts, (entry) => entry.context),
  };
}

/** A place goes into the message, since a diagnostic's code frame could show a credential. */
function parseText(content: string, name: string): Value {
  const { value, diagnostics } = parseYaml(content, name);
  if (!hasErrors(diagnostics)) return value;
  throw new TopoplanError(
    diagnostics.map(({ severity, message, line }) => ({
      severity,
      code: invalidKubeconfig,
      message: `In ${name}, line ${line ?? 1} is not valid YAML. ${message}`,
    })),
  );
}

function anchorCluster(entry: ClusterEntry, folder: string): ClusterEntry {
  const authority = entry['certificate-authority'];
  return { ...entry, 'certificate-authority': authority && resolve(folder, authority) };
}

function anchorUser(entry: UserEntry, folder: string): UserEntry {
  const anchor = (path: string | undefined) => path && resolve(folder, path);
  // A command with no slash is looked up on PATH.
  const isPath = entry.exec?.command?.includes('/');
  return {
    ...entry,
    'client-certificate': anchor(entry['client-certificate']),
    'client-key': anchor(entry['client-key']),
    tokenFile: anchor(entry.tokenFile),
    exec: isPath ? { ...entry.exec, command: anchor(entry.exec?.command) } : entry.exec,
  };
}

/** The first file to use a name gives the whole entry, and the first to set a current context wins. */
export function mergeKubeconfigs(files: readonly Kubeconfig[]): Kubeconfig {
  const lastFirst = files.toReversed();
  return {
    name: files.map((file) => file.name).join(' and '),
    current: files.find((file) => file.current !== undefined)?.current,
    clusters: new Map(lastFirst.flatMap((file) => [...file.clusters])),
    users: new Map(lastFirst.flatMap((file) => [...file.users])),
    contexts: new Map(lastFirst.flatMap((file) => [...file.contexts])),
  };
}
