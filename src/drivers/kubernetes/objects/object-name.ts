import { Unknown, type Value } from '../../../model/value.js';
import type { ServedKind } from '../connection/api-server.js';
import { plainAt, textAt } from './fields.js';

/** What finds an object. The namespace means nothing for a kind that has none. */
export interface ObjectName {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

/** The groups that Kubernetes itself serves, each with its kinds that are in no namespace. */
const builtInGroups = new Map<string, readonly string[]>([
  ['', ['ComponentStatus', 'Namespace', 'Node', 'PersistentVolume']],
  [
    'admissionregistration.k8s.io',
    [
      'MutatingAdmissionPolicy',
      'MutatingAdmissionPolicyBinding',
      'MutatingWebhookConfiguration',
      'ValidatingAdmissionPolicy',
      'ValidatingAdmissionPolicyBinding',
      'ValidatingWebhookConfiguration',
    ],
  ],
  ['apiextensions.k8s.io', ['CustomResourceDefinition']],
  ['apiregistration.k8s.io', ['APIService']],
  ['apps', []],
  ['autoscaling', []],
  ['batch', []],
  ['certificates.k8s.io', ['CertificateSigningRequest', 'ClusterTrustBundle']],
  ['coordination.k8s.io', []],
  ['discovery.k8s.io', []],
  ['events.k8s.io', []],
  ['extensions', ['PodSecurityPolicy']],
  ['flowcontrol.apiserver.k8s.io', ['FlowSchema', 'PriorityLevelConfiguration']],
  ['networking.k8s.io', ['IngressClass', 'IPAddress', 'ServiceCIDR']],
  ['node.k8s.io', ['RuntimeClass']],
  ['policy', ['PodSecurityPolicy']],
  ['rbac.authorization.k8s.io', ['ClusterRole', 'ClusterRoleBinding']],
  ['resource.k8s.io', ['DeviceClass', 'DeviceTaintRule', 'ResourceSlice']],
  ['scheduling.k8s.io', ['PriorityClass']],
  [
    'storage.k8s.io',
    ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment', 'VolumeAttributesClass'],
  ],
]);

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** `Deployment.apps`, or `Pod` in the core group. */
export function groupKindOf(manifest: Value): string {
  const group = groupOf(textAt(manifest, 'apiVersion') ?? '');
  return (textAt(manifest, 'kind') ?? '') + (group && `.${group}`);
}

export const definitionKind = 'CustomResourceDefinition.apiextensions.k8s.io';

/** The kind that a definition adds, as `groupKindOf` names it. */
export function kindDefinedBy(definition: Value): string {
  return `${textAt(definition, 'spec', 'names', 'kind')}.${textAt(definition, 'spec', 'group')}`;
}

/** No definition can add a kind to such a group. A custom group has a dot in its name. */
export function isBuiltIn(apiVersion: string): boolean {
  const group = groupOf(apiVersion);
  return builtInGroups.has(group) || !group.includes('.');
}

/** As far as can be told without a server, to which a custom kind is taken to have namespaces. */
export function seemsNamespaced(apiVersion: string, kind: string): boolean {
  return !builtInGroups.get(groupOf(apiVersion))?.includes(kind);
}

/** Undefined while a part of it is not known. */
export function findName(manifest: Value, defaultNamespace: Value): ObjectName | undefined {
  const apiVersion = textAt(manifest, 'apiVersion');
  const kind = textAt(manifest, 'kind');
  const name = textAt(manifest, 'metadata', 'name');
  if (apiVersion === undefined || kind === undefined || name === undefined) return undefined;
  if (!seemsNamespaced(apiVersion, kind)) return { apiVersion, kind, namespace: '', name };
  const namespace = plainAt(manifest, 'metadata', 'namespace') || plainAt(defaultNamespace);
  if (namespace instanceof Unknown) return undefined;
  return { apiVersion, kind, namespace: textAt(namespace) || 'default', name };
}

export function nameOf(manifest: Value, defaultNamespace: Value): ObjectName {
  const name = findName(manifest, defaultNamespace);
  if (!name) throw new Error('a manifest has no apiVersion, kind or name');
  return name;
}

/** The same in every version of the API. */
export function keyOf({ apiVersion, kind, namespace, name }: ObjectName): string {
  return JSON.stringify([groupOf(apiVersion), kind, namespace, name]);
}

export function describeName({ kind, name }: ObjectName): string {
  return `${kind} "${name}"`;
}

export function collectionPath(served: ServedKind, namespace: string): string {
  const root = served.apiVersion.includes('/') ? 'apis' : 'api';
  const scope = served.isNamespaced ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/${root}/${served.apiVersion}${scope}/${served.resource}`;
}

export function objectPath(served: ServedKind, { namespace, name }: ObjectName): string {
  return `${collectionPath(served, namespace)}/${encodeURIComponent(name)}`;
}
