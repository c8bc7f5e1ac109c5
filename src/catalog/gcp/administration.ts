import { anyMap, each, emptyString, ownProperties } from '../declare/properties.js';
import { external, resource, settings, type NodeTypes } from './resource.js';

const roleFields = 'name title description stage';

export const administration: NodeTypes = {
  project: resource({
    module: 'admin.projects',
    properties: {
      ...external,
      ...each(emptyString, 'name project_id'),
      // Up to release 1.8.9 a project has an `id` and no `parent`.
      id: 'string?',
      parent: 'dict?',
    },
    fields: {},
    operations: 'create delete',
  }),
  PolicyBinding: resource({
    module: 'iam.policy_binding',
    fields: each(emptyString, 'resource policy'),
    make: 'create delete',
    operations: '',
  }),
  'IAM.Role': resource({
    module: 'iam.role',
    fields: { ...each(emptyString, roleFields), permissions: ['list', []] },
    irregular: (tasks) =>
      tasks('create', { ...ownProperties(roleFields, 'permissions'), ...settings }),
  }),
  Gcp: resource({
    module: 'workflows.resources',
    properties: { client_config: anyMap },
    fields: {
      zones: ['list', []],
      resource_config: ['dict', { resource_types: ['projects.zones.clusters'] }],
    },
    make: 'create=initialize delete=deinitialize',
    operations: '',
  }),
};
