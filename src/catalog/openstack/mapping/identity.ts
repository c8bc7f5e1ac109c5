import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { snakeCased, unsupported, type FieldTable } from '../../cloud/field-table.js';
import { earlyItems, type Written } from '../../written/written.js';
import { idOf, partFor, type Finder } from './finding.js';
import { byPath, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';

export const projectFinder: Finder = { type: 'openstack_identity_project_v3' };

/** These are often nodes of the same blueprint, whose replacement must be followed. */
const finders = {
  user: { type: 'openstack_identity_user_v3', isLive: true },
  group: { type: 'openstack_identity_group_v3', isLive: true },
  role: { type: 'openstack_identity_role_v3', isLive: true },
};

/** In Keystone a domain is a project. */
const domainFinder: Finder = {
  ...projectFinder,
  idForm: /^(default|[\da-f]{32})$/,
  scope: { is_domain: true },
};

const assignmentTable: SchemaTable = {
  type: 'openstack_identity_role_assignment_v3',
  fields: snakeCased('project_id user_id group_id role_id'),
};

const inDomain = snakeCased('name description domain_id');
const enabled: FieldTable = { enabled: 'enabled', is_enabled: 'enabled' };

/** The older types take a name or an id under each of these keys, for the input `KEY_id`. */
function withIds(named: { readonly [key: string]: Finder }) {
  return (node: CloudNode, inputs: ExpressionMap): ExpressionMap => {
    const found = Object.entries(named)
      .filter(([key]) => node.config.has(key))
      .map(
        ([key, finder]) => [`${key}_id`, idOf(node, finder, node.config.take(key), key)] as const,
      );
    return { ...inputs, ...Object.fromEntries(found) };
  };
}

/** The plugin assigns roles in an external project too. */
function assignRoles(node: CloudNode, project_id: Expression): void {
  const ids = new Map<string, Expression>();
  const identify = (kind: keyof typeof finders, written: Written) => {
    const part = `${kind}/${partFor(node, written)}`;
    const id = ids.get(part) ?? idOf(node, finders[kind], written.value, part);
    ids.set(part, id);
    return { part, id };
  };
  const importId = byPath('domain_id', 'project_id', 'group_id', 'user_id', 'role_id');
  for (const kind of ['user', 'group'] as const) {
    for (const member of node.properties.items(`${kind}s`)) {
      const actor = identify(kind, member.written('name'));
      for (const role of earlyItems(member.written('roles')).map((it) => identify('role', it))) {
        node.resource(
          assignmentTable.type,
          { project_id, [`${kind}_id`]: actor.id, role_id: role.id },
          { part: `${actor.part}/${role.part}`, importId },
        );
      }
    }
  }
}

function refuseQuota(node: CloudNode): void {
  const hint =
    'The plugin cannot set one at installation either. Use openstack_compute_quotaset_v2 and its like.';
  if (node.properties.has('quota')) throw unsupported(node.properties.written('quota'), hint);
  node.inputsOf('start');
}

export const identity: OpenstackTypes = {
  User: regular({
    resource: finders.user.type,
    word: 'user',
    name: 'name',
    finder: finders.user,
    fields: {
      ...inDomain,
      ...enabled,
      ...snakeCased('default_project_id password'),
    },
    inputs(node, inputs) {
      const email = node.config.take('email');
      const named = withIds({ domain: domainFinder, default_project: projectFinder });
      return { ...named(node, inputs), extra: email === null ? null : { email } };
    },
  }),

  Group: regular({
    resource: finders.group.type,
    word: 'group',
    name: 'name',
    finder: finders.group,
    fields: inDomain,
  }),

  Role: regular({
    resource: finders.role.type,
    notes: 'The provider has no `description` for it.',
    word: 'role',
    name: 'name',
    finder: finders.role,
    fields: snakeCased('name domain_id'),
  }),

  Project: regular({
    resource: projectFinder.type,
    notes:
      'Each role of its `users` and `groups` is a resource, which a destroy takes away from an external project too. `quota` is refused, as by the plugin.',
    word: 'project',
    name: 'name',
    finder: projectFinder,
    fields: { ...inDomain, ...enabled, ...snakeCased('parent_id is_domain tags') },
    tables: [assignmentTable],
    inputs: withIds({ domain: domainFinder, parent: projectFinder }),
    links(node, id) {
      refuseQuota(node);
      assignRoles(node, id);
    },
  }),
};
