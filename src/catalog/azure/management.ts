import type { PropertyDeclarations } from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { tasksOf } from '../declare/operations.js';
import {
  anyMap,
  attribute,
  each,
  emptyString,
  on,
  ownProperties,
  ownProperty,
  typed,
} from '../declare/properties.js';
import {
  area,
  dataPrefix,
  located,
  named,
  newPrefix,
  ownership,
  resource,
  resourceTasks,
} from './resource.js';

const client: PropertyDeclarations = { client_config: `${dataPrefix}Config?` };
const custom = tasksOf('azure.cloudify_azure.custom');

function customInputs(step: string, location: string): PropertyDeclarations {
  return {
    resource_config: attribute('SELF', 'resource_config'),
    operation_config: attribute('SELF', 'operation_config', step),
    [location]: ownProperty('location'),
  };
}

const spelledOnce = {
  'cloudify.azure.Deployment': resource(
    {
      ...named,
      ...ownership,
      ...each(on, 'create_if_missing use_if_exists'),
      resource_group_name: typed('string', ownProperty('name')),
      location: 'string',
      template_file: 'string?',
      template: 'any?',
      params: anyMap,
    },
    resourceTasks('deployment')('create start=pull delete pull update'),
  ),
  [`${newPrefix}CustomTypes`]: resource(
    {
      ...client,
      location: emptyString,
      api_version: 'string?',
      resource_config: `${dataPrefix}CustomResource`,
      operation_config: `${dataPrefix}CustomResourceOperationConfig`,
    },
    {
      ...custom('create', customInputs('create', 'location')),
      ...custom('start=update', customInputs('update', 'locations')),
      ...custom('delete', customInputs('delete', 'locations')),
    },
  ),
};

export const management = combine(
  { nodeTypes: spelledOnce },
  area(
    {
      ResourceGroup: resource(
        { ...located, api_version: ['string', '2017-05-10'], tags: 'any?' },
        resourceTasks('resourcegroup')('create delete'),
      ),
      'resources.Azure': resource(
        {
          ...client,
          locations: ['list', []],
          resource_config: [
            'dict',
            { resource_types: ['Microsoft.ContainerService/ManagedClusters'] },
          ],
        },
        tasksOf('azure.cloudify_azure.workflows.resources')(
          'create=initialize delete=deinitialize',
          ownProperties('resource_config locations'),
        ),
      ),
    },
    {
      Config: {
        ...each('string?', 'subscription_id tenant_id client_id client_secret client_assertion'),
        ...each('string?', 'username password'),
        ...each(emptyString, 'certificate thumbprint cloud_environment'),
        environment_variables: ['dict', {}],
        endpoints_active_directory: ['string', 'https://login.microsoftonline.com'],
        endpoints_resource_manager: ['string', 'https://management.azure.com'],
        endpoint_resource: ['string', 'https://management.core.windows.net/'],
        endpoint_verify: on,
        scale_name_separator: ['string', '_'],
        scale_name_suffix_chars: ['string', '1234567890'],
      },
      Common: named,
      ExistingResources: ownership,
      CustomResource: {
        ...each(
          'string',
          'custom_resource_module custom_resource_class_name custom_resource_object_name',
          'create_fn_name update_fn_name delete_fn_name',
        ),
        get_fn_name: ['string', 'get'],
        get_params: 'dict',
      },
      CustomResourceOperationConfig: { create: 'dict', update: ['dict', {}], delete: 'dict' },
    },
  ),
);
