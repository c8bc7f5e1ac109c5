import type { NodeTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { ownProperties } from '../declare/properties.js';
import { area, credentials, named, ownership, resource, resourceTasks } from './resource.js';

const account = 'azure_config client_config';

function hosted(
  module: string,
  settings: string,
  properties: PropertyDeclarations,
): NodeTypeDeclaration {
  const tasks = resourceTasks(`app_service.${module}`);
  return resource(
    { ...named, ...ownership, resource_group: 'string', ...properties },
    {
      ...tasks('create', ownProperties('name resource_group', settings, account)),
      ...tasks('delete'),
    },
  );
}

export const appService = area({
  Plan: hosted('plan', 'plan_details', { plan_details: 'any?', sku: 'string?' }),
  WebApp: hosted('webapp', 'app_config', { app_config: 'string?' }),
  PublishingUser: resource(
    { ...credentials, user_details: 'any' },
    resourceTasks('app_service.publishing_user')(
      'create=set_user',
      ownProperties('user_details', account),
    ),
  ),
});
