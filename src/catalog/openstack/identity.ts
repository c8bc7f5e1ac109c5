import { lifecycle, maintenance } from '../declare/names.js';
import { anyList, anyMap, each } from '../declare/properties.js';
import { args, described, resources } from './resource.js';

const inDomain = { ...described, domain_id: 'string?' };

export const identity = resources({
  User: {
    module: 'identity.user',
    plural: 'users',
    isUpdatable: true,
    config: {
      ...inDomain,
      ...each('string?', 'default_project_id password email'),
      enabled: 'boolean?',
    },
  },
  Group: { module: 'identity.group', plural: 'groups', isUpdatable: true, config: inDomain },
  Role: { module: 'identity.role', plural: 'roles', isUpdatable: true, config: inDomain },
  Project: {
    module: 'identity.project',
    plural: 'projects',
    isValidated: true,
    properties: { groups: anyList, users: anyList, quota: anyMap },
    config: { ...inDomain, parent_id: 'string?', is_domain: 'boolean?', tags: anyList },
    irregular: (tasks) => ({
      [lifecycle]: tasks('start', { quota_dict: anyMap }),
      [maintenance]: {
        ...tasks('update_project=update', args),
        ...tasks('get_quota=get_project_quota'),
        ...tasks('update_quota=update_project_quota', { quota: anyMap }),
      },
    }),
  },
});
