import type { Resource } from '../kit/index.js';
import { asWritten, Field } from './field.js';
import { kubernetesProviderSpelling, terraformType } from './translation.js';

export interface Pod {
  readonly spec: Field;
  /** With its init and ephemeral containers. */
  readonly containers: readonly Field[];
}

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

export function holdsObjects(type: string): boolean {
  return (
    type === 'kubernetes_manifest' || providerKinds.has(type) || type.startsWith('kubernetes:')
  );
}

/** The object that a resource stands for, if any. A plan lists a release's objects by themselves. */
export function objectsOf(resource: Resource, side: 'before' | 'after'): KubernetesObject[] {
  const type = terraformType(resource.type);
  const kind = providerKinds.get(type);
  if (kind !== undefined) {
    return [{ kind, body: new Field(resource, resource[side], kubernetesProviderSpelling) }];
  }
  const values = (): Field => new Field(resource, resource[side], asWritten);
  if (type === 'kubernetes_manifest') return objectAt(values().get('manifest'));
  return type.startsWith('kubernetes:') ? objectAt(values()) : [];
}

function objectAt(body: Field): KubernetesObject[] {
  const kind = body.get('kind').text;
  return kind === undefined ? [] : [{ kind, body }];
}

const pods = new WeakMap<Resource, readonly Pod[]>();

/** The pods and templates of pods that a resource will have. Several rules ask for them. */
export function podsOf(resource: Resource): readonly Pod[] {
  let found = pods.get(resource);
  if (!found) {
    const specs = objectsOf(resource, 'after').map(podSpecOf);
    found = specs.filter(({ value }) => value !== null).map(podOf);
    pods.set(resource, found);
  }
  return found;
}

/** Custom workloads, such as Argo's rollouts, keep their pods where a Deployment does. */
function podSpecOf({ kind, body }: KubernetesObject): Field {
  if (kind === 'Pod') return body.get('spec');
  if (kind === 'PodTemplate') return body.get('template').get('spec');
  const owner = kind === 'CronJob' ? body.get('spec').get('jobTemplate') : body;
  return owner.get('spec').get('template').get('spec');
}

function podOf(spec: Field): Pod {
  const containers = [
    ...spec.get('containers').items(),
    ...spec.get('initContainers').items(),
    ...spec.get('ephemeralContainers').items(),
  ];
  return { spec, containers };
}
