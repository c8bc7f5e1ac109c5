import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { ApiServer } from '../../../src/drivers/kubernetes/connection/api-server.js';
import {
  createConnector,
  type ConnectorOptions,
} from '../../../src/drivers/kubernetes/connection/connector.js';
import type { Diagnostic } from '../../../src/model/diagnostic.js';
import type { ValueMap } from '../../../src/model/value.js';
import { refusal } from '../refusal.js';
import type { Cluster } from './start.mjs';

/** A folder that lasts for one test. What is not text is written as JSON. */
export function folderWith(files: Readonly<Record<string, unknown>> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-connection-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    writeFileSync(join(folder, name), text, { mode: 0o700 });
  }
  return folder;
}

/** A kubeconfig in which a context, its cluster and its user all go by one name. */
export function kubeconfigOf(cluster: ValueMap, user: ValueMap = {}, name = 'main') {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  };
}

/** Settings for a cluster as a user, with changes to the cluster's entry. */
export function settingsFor(cluster: Cluster, user?: ValueMap, entry?: ValueMap): ValueMap {
  const usual = { server: cluster.server, 'certificate-authority': cluster.caFile };
  return {
    kubeconfig_content: kubeconfigOf({ ...usual, ...entry }, user ?? { token: cluster.token }),
  };
}

export type Connected = ApiServer & { readonly warnings: readonly Diagnostic[] };

/** Connects as the engine does, for one test. Settings that hold a `server` come from state. */
export function connectWith(settings: ValueMap, options?: Partial<ConnectorOptions>): Connected {
  const connector = createConnector({
    environment: {},
    workingDirectory: tmpdir(),
    ...options,
    limits: { pauses: [1, 1, 1, 1], ...options?.limits },
  });
  const identity = 'server' in settings ? {} : connector.identify(settings);
  const warnings: Diagnostic[] = [];
  const server = connector.connect({ ...settings, ...identity }, (it) => warnings.push(it));
  onTestFinished(() => server.close());
  return { ...server, warnings };
}

export const namespaceRequest = { method: 'GET', path: '/api/v1/namespaces/default' } as const;

export async function statusOf(server: ApiServer): Promise<number> {
  return (await server.send(namespaceRequest)).status;
}

/** The message with which a call, by default a request, says `unreachable`. */
export async function whyUnreachable(subject: ApiServer | Promise<unknown>): Promise<string> {
  const [first] = await refusal(subject instanceof Promise ? subject : statusOf(subject));
  if (first?.code !== 'unreachable') throw new Error(`It failed with ${first?.code}.`);
  return first.message;
}

export function applyConfigMap(server: ApiServer, name: string, data: ValueMap = {}) {
  return server.send({
    method: 'PATCH',
    path: `/api/v1/namespaces/default/configmaps/${name}`,
    query: { fieldManager: 'test' },
    contentType: 'application/apply-patch+yaml',
    body: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data },
  });
}
