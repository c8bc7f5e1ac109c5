import type { Objection } from '../kit/index.js';
import type { Field } from './field.js';
import { objectsOf, type KubernetesObject } from './kubernetes-objects.js';
import { ruleOf } from './rule.js';

/** The built-in roles that can read Secrets and run pods. */
const powerfulRoles = new Set(['cluster-admin', 'admin', 'edit']);

const everyone = new Set([
  'Group system:authenticated',
  'Group system:unauthenticated',
  'Group system:serviceaccounts',
  'User system:anonymous',
]);

export const clusterAdmin = ruleOf({
  level: 'mandatory',
  description: 'No binding makes everyone an administrator.',
  checkKubernetes: (resource) => objectsOf(resource, 'after').flatMap(broadBinding),
});

function broadBinding({ kind, body }: KubernetesObject): Objection[] {
  if (kind !== 'ClusterRoleBinding' && kind !== 'RoleBinding') return [];
  const reference = body.get('roleRef');
  const role = reference.get('name').text ?? '';
  if (reference.get('kind').text !== 'ClusterRole' || !powerfulRoles.has(role)) return [];
  const subjects = body.get('subjects').items();
  return subjects.flatMap((subject) => broadSubject(subject, role));
}

function broadSubject(subject: Field, role: string): Objection[] {
  const name = subject.get('name');
  const who = `${subject.get('kind').text} ${name.text}`;
  if (everyone.has(who)) {
    const reason = `This gives the role ${role} to everyone. Bind it to the users or accounts that need it.`;
    return [name.objection(reason)];
  }
  const isNamespace =
    who === 'ServiceAccount default' || who.startsWith('Group system:serviceaccounts:');
  if (!isNamespace || role !== 'cluster-admin') return [];
  const reason =
    'Any pod of the namespace can act as cluster-admin. Bind the role to an account of its own.';
  return [name.objection(reason, 'advisory')];
}
