import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { ClusterDescription } from '../../model/fleet.js';
import type { Variables } from './site.js';

/**
 * What a placed script is told of its cluster. Of several kubeconfig files, the first to name a
 * current context decides it, so one that is written to `folder` aims a plain `kubectl` there.
 */
export function clusterVariables(
  { id, name, kubeconfig, context }: ClusterDescription,
  { environment, workingDirectory }: { environment: Variables; workingDirectory: string },
  folder: string,
): Variables {
  const usual = environment['KUBECONFIG'] || join(environment['HOME'] || homedir(), '.kube/config');
  const files = kubeconfig === null ? usual : resolve(workingDirectory, kubeconfig);
  const variables = {
    TOPOPLAN_CLUSTER: id,
    TOPOPLAN_CLUSTER_NAME: name,
    TOPOPLAN_KUBECONFIG: files,
    TOPOPLAN_KUBE_CONTEXT: context ?? '',
  };
  if (context === null) return { ...variables, KUBECONFIG: files };
  const choice = join(folder, 'context');
  writeFileSync(
    choice,
    JSON.stringify({ apiVersion: 'v1', kind: 'Config', 'current-context': context }),
    { mode: 0o600 },
  );
  return { ...variables, KUBECONFIG: choice + delimiter + files };
}
