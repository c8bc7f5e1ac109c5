import type { DataTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { anyList, anyMap, each } from '../declare/properties.js';
import { under } from '../declare/spellings.js';

export const dataPrefix = 'cloudify.kubernetes.types.';

export const connection: PropertyDeclarations = {
  configuration: `${dataPrefix}ConfigurationVariant`,
  authentication: `${dataPrefix}AuthenticationVariant?`,
};

const namespaced: PropertyDeclarations = { namespace: ['string', 'default'] };

function definition(
  properties: PropertyDeclarations,
  parent = 'AbstractResource',
): DataTypeDeclaration {
  return { from: `${dataPrefix}${parent}`, properties };
}

export const dataTypes = under<DataTypeDeclaration>(dataPrefix, {
  ClientConfig: { properties: connection },
  ConfigurationVariant: {
    properties: {
      ...each('string?', 'blueprint_file_name manager_file_path'),
      file_content: 'any?',
      api_options: `${dataPrefix}ApiOptions?`,
    },
  },
  ApiOptions: {
    properties: {
      ...each('string?', 'host api_key ssl_ca_cert cert_file key_file verify_ssl'),
      debug: 'boolean?',
    },
  },
  AuthenticationVariant: {
    properties: { gcp_service_account: 'string?', azure_service_account: 'dict?' },
  },
  Options: {
    properties: { ...namespaced, grace_period_seconds: 'integer?', propagation_policy: 'string?' },
  },
  CustomObjectsOptions: {
    properties: { ...namespaced, ...each('string', 'group plural version') },
  },
  FileResource: {
    properties: { ...each('string?', 'resource_path target_path'), template_variables: 'any?' },
  },
  ApiMapping: {
    properties: { ...each(`${dataPrefix}ApiMappingEntry`, 'create read delete'), update: 'any?' },
  },
  ApiMappingEntry: { properties: { api: 'string', method: 'string', payload: 'string?' } },
  AbstractResource: {
    properties: { apiVersion: ['string', 'v1'], kind: 'string?', metadata: anyMap },
  },
  ResourceDefinition: definition({ spec: anyMap, file: 'any?' }),
  ConfigClassResourceDefinition: definition({ data: anyMap }, 'ResourceDefinition'),
  SecretDefinition: definition({ type: 'string?', data: anyMap, stringData: anyMap }),
  RoleDefinition: definition({ rules: anyList, ...each('any?', 'roleRef subjects') }),
  ClusterRoleDefinition: definition({}, 'RoleDefinition'),
  RoleBindingDefinition: definition({ roleRef: anyMap, subjects: anyList }),
  StorageClassResourceDefinition: definition(each('any?', 'parameters provisioner')),
  ServiceAccountDefinition: definition({
    // The plugin's default is false, which it never sends. Without one, a written false can count.
    automountServiceAccountToken: 'boolean?',
    ...each(anyList, 'imagePullSecrets secrets'),
  }),
});
