import type { Expression } from '../../model/expression.js';
import { customGroupOf } from '../../model/kubernetes-fields.js';
import type { MappedResource } from '../mapping.js';
import { isEmpty, partAt, peek } from '../written/preview.js';

export type Prerequisites = Pick<MappedResource, 'provides' | 'requires'>;

const definitionKind = 'CustomResourceDefinition';

/** The kinds whose absence makes the server refuse, or undo, the creation of what names them. */
const providers = new Set(
  'Namespace ServiceAccount Role ClusterRole PriorityClass RuntimeClass'.split(' '),
);

/** The field of a pod's spec that names each kind. */
const podFields = [
  ['ServiceAccount', 'serviceAccountName'],
  ['ServiceAccount', 'serviceAccount'],
  ['PriorityClass', 'priorityClassName'],
  ['RuntimeClass', 'runtimeClassName'],
] as const;

const templated = new Set(
  'Deployment StatefulSet DaemonSet ReplicaSet ReplicationController Job'.split(' '),
);

/** `KIND/*` is provided by every object of a kind, and `KIND/?` by those whose names are late. */
export function providing(kind: string, name: Expression): string[] {
  const text = peek(name);
  return [`${kind}/*`, `${kind}/${typeof text === 'string' ? text : '?'}`];
}

export function requiring(kind: string, name: Expression): string[] {
  if (isEmpty(name)) return [];
  const text = peek(name);
  return typeof text === 'string' ? [`${kind}/${text}`, `${kind}/?`] : [`${kind}/*`];
}

/** What an object gives others and needs of them. `namespace` is the one in its node's options. */
export function prerequisitesOf(manifest: Expression, namespace: Expression): Prerequisites {
  const at = (...path: string[]): Expression => partAt(manifest, ...path);
  const kind = peek(at('kind'));
  if (kind === definitionKind) {
    const [group, defined] = [peek(at('spec', 'group')), peek(at('spec', 'names', 'kind'))];
    const isNamed = typeof group === 'string' && typeof defined === 'string';
    return { provides: providing(kind, isNamed ? `${group}/${defined}` : null), requires: [] };
  }
  const isProvider = typeof kind === 'string' && providers.has(kind);
  const provides = isProvider ? providing(kind, at('metadata', 'name')) : [];
  if (kind === 'Namespace') return { provides, requires: [] };

  const own = at('metadata', 'namespace');
  const requires = [
    ...requiring('Namespace', isEmpty(own) ? namespace : own),
    ...definitionsFor(peek(at('apiVersion')), kind),
    ...(typeof kind === 'string' ? namedBy(manifest, kind) : []),
  ];
  return { provides, requires };
}

function definitionsFor(apiVersion: Expression, kind: Expression): string[] {
  if (typeof apiVersion !== 'string') return [`${definitionKind}/*`];
  const group = customGroupOf(apiVersion);
  if (group === undefined) return [];
  return requiring(definitionKind, typeof kind === 'string' ? `${group}/${kind}` : kind);
}

function namedBy(manifest: Expression, kind: string): string[] {
  const at = (...path: string[]): Expression => partAt(manifest, ...path);
  if (kind === 'RoleBinding' || kind === 'ClusterRoleBinding') {
    const role = peek(at('roleRef', 'kind'));
    const kinds = typeof role === 'string' ? [role] : ['Role', 'ClusterRole'];
    return kinds.flatMap((each) => requiring(each, at('roleRef', 'name')));
  }
  if (kind === 'Secret') {
    const account = at('metadata', 'annotations', 'kubernetes.io/service-account.name');
    return requiring('ServiceAccount', account);
  }
  if (kind !== 'Pod' && !templated.has(kind)) return [];
  const pod = kind === 'Pod' ? at('spec') : at('spec', 'template', 'spec');
  return podFields.flatMap(([named, field]) => requiring(named, partAt(pod, field)));
}
