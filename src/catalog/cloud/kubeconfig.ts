import type { Expression, ExpressionMap } from '../../model/expression.js';
import type { Binder } from '../binder.js';

interface Access {
  readonly names: Readonly<Record<'cluster' | 'context' | 'user', Expression>>;
  readonly server: Expression;
  /** In base64. */
  readonly authority: Expression;
  readonly login: ExpressionMap;
}

/** The runtime property `kubeconf` of a managed cluster. */
export function kubeconfigOf({ names, server, authority, login }: Access): ExpressionMap {
  const { cluster, context, user } = names;
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ cluster: { server, 'certificate-authority-data': authority }, name: cluster }],
    contexts: [{ context: { cluster, user }, name: context }],
    'current-context': context,
    preferences: {},
    users: [{ name: user, user: login }],
  };
}

/** A cluster's `kubeconf` is read anew on each run, so the task that renews it has nothing to do. */
export function renewalBinder(plugin: string, renewal: string): Binder {
  return { plugin, covers: (task) => task === renewal, bind: async () => null };
}
