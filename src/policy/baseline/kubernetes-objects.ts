import type { Resource } from '../kit/index.js';
import { asWritten, Field } from './field.js';
import { kubernetesProviderSpelling, terraformType } from './translation.js';

export interface KubernetesObject {
  readonly kind: string;
  /** To be read by the API's names. */
  readonly body: Field;
}

/** The kinds that rules read, by the Kubernetes provider's own types. */
export const providerKinds = new Map(
  Object.entries({
    cluster_role_binding: 'ClusterRoleBinding',
    cron_job: 'CronJob',
    deployment: 'Deployment',
    job: 'Job',
    namespace: 'Namespace',
    persistent_volume: 'PersistentVolume',
    persistent_volume_claim: 'PersistentVolumeClaim',
    pod: 'Pod',
    replication_controller: 'ReplicationController',
    role_binding: 'RoleBinding',
    stateful_set: 'StatefulSet',
  }).flatMap(([name, kind]) => [
    [`kubernetes_${name}`, kind],
    [`kubernetes_${name}_v1`, kind],
  ]),
)
  .set('kubernetes_daemonset', 'DaemonSet')
  .set('kubernetes_daemon_set_v1', 'DaemonSet');

/** The objects that a resource stands for: none, one, or all those of a release. */
export function objectsOf(resource: Resource, side: 'before' | 'after'): KubernetesObject[] {
  const type = terraformType(resource.type);
  const kind = providerKinds.get(type);
  if (kind !== undefined) {
    return [{ kind, body: new Field(resource, resource[side], kubernetesProviderSpelling) }];
  }
  const values = (): Field => new Field(resource, resource[side], asWritten);
  if (type === 'kubernetes_manifest') return objectAt(values().get('manifest'));
  if (type === 'helm_release') return values().get('objects').members().flatMap(objectAt);
  return type.startsWith('kubernetes:') ? objectAt(values()) : [];
}

function objectAt(body: Field): KubernetesObject[] {
  const kind = body.get('kind').text;
  return kind === undefined ? [] : [{ kind, body }];
}

/** Custom workloads, such as Argo's rollouts, keep their pods where a Deployment does. */
export function podSpecOf({ kind, body }: KubernetesObject): Field {
  if (kind === 'Pod') return body.get('spec');
  if (kind === 'PodTemplate') return body.get('template').get('spec');
  const owner = kind === 'CronJob' ? body.get('spec').get('jobTemplate') : body;
  return owner.get('spec').get('template').get('spec');
}

export function containersOf(pod: Field): Field[] {
  if (pod.value === null) return [];
  const lists = ['containers', 'initContainers', 'ephemeralContainers'];
  return lists.flatMap((name) => pod.get(name).items());
}
