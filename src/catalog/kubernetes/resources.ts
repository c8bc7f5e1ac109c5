import type {
  InterfaceDeclarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { lifecycle, root, validation } from '../declare/names.js';
import { tasksOf } from '../declare/operations.js';
import { anyMap, each, off, on } from '../declare/properties.js';
import { dataPrefix } from './data-types.js';

export const newPrefix = 'cloudify.nodes.kubernetes.resources.';
export const oldPrefix = 'cloudify.kubernetes.resources.';

const tasks = tasksOf('kubernetes.cloudify_kubernetes.tasks');

const client: PropertyDeclarations = {
  client_config: `${dataPrefix}ClientConfig?`,
  // Releases up to 2.10 pass any option to the API, so it has no type.
  options: ['any', { namespace: 'default' }],
};
const awaited: PropertyDeclarations = { validate_resource_status: ['any', true] };
const freeForm: PropertyDeclarations = { definition: anyMap };

/** `noun` starts the names of the tasks that change an object, `probe` of those that check it. */
function managing(noun: string, probe = noun): InterfaceDeclarations {
  return {
    [lifecycle]: {
      ...tasks(`create=${noun}_create update=${noun}_update delete=${noun}_delete`),
      ...tasks(`poststart=${noun}_read pull=${noun}_read check_drift=${probe}_check_drift`),
    },
    [validation]: tasks(`check_status=${probe}_check_status check_drift=${probe}_check_drift`),
  };
}

function inline(properties: PropertyDeclarations = {}): NodeTypeDeclaration {
  return { from: `${oldPrefix}BlueprintDefinedResource`, properties };
}

function definedBy(name: string): PropertyDeclarations {
  return { definition: `${dataPrefix}${name}Definition` };
}

/** By the names after their prefix. */
export const resources: { readonly [name: string]: NodeTypeDeclaration } = {
  ResourceBase: {
    from: root,
    properties: {
      ...client,
      ...each(off, 'use_external_resource create_if_missing'),
      ...each(on, 'use_if_exists allow_node_redefinition'),
      validate_resource_status: 'boolean?',
    },
  },
  ResourceWithValidateStatus: {
    from: `${oldPrefix}ResourceBase`,
    properties: { validate_resource_status: off },
  },
  BlueprintDefinedResource: {
    from: `${oldPrefix}ResourceWithValidateStatus`,
    properties: { ...definedBy('Resource'), _api_mapping: 'any?' },
    interfaces: managing('resource', 'resource_read'),
  },
  CustomBlueprintDefinedResource: {
    ...inline({ api_mapping: `${dataPrefix}ApiMapping` }),
    interfaces: {
      [lifecycle]: tasks(
        'create=custom_resource_create delete=custom_resource_delete check_drift=custom_check_drift',
      ),
      [validation]: tasks('check_status=custom_check_status check_drift=custom_check_drift'),
    },
  },
  FileDefinedResource: {
    from: `${oldPrefix}ResourceWithValidateStatus`,
    properties: { file: `${dataPrefix}FileResource`, allow_node_redefinition: off, ...awaited },
    interfaces: managing('file_resource'),
  },
  MultipleFileDefinedResources: {
    from: `${oldPrefix}ResourceWithValidateStatus`,
    properties: { files: 'any', allow_node_redefinition: off },
    interfaces: managing('multiple_file_resource'),
  },
  SharedCluster: {
    from: 'cloudify.nodes.SharedResource',
    properties: client,
    interfaces: {
      [lifecycle]: {
        ...tasks('configure=refresh_config start=create_token poststart=read_token'),
        ...tasks('prestop=refresh_config stop=delete_token pull=read_token'),
      },
      [validation]: tasks('check_status=get_token_status'),
    },
  },
  Namespace: inline(),
  Node: inline(),
  DaemonSet: inline(),
  CustomResourceDefinition: inline(),
  CustomObject: inline({ options: `${dataPrefix}CustomObjectsOptions` }),
  Pod: inline({ ...awaited, lifecycle: 'any?' }),
  Deployment: inline(awaited),
  ReplicaSet: inline(awaited),
  ReplicationController: inline(awaited),
  Service: inline(awaited),
  PersistentVolume: inline(awaited),
  PersistentVolumeClaim: inline({ ...freeForm, ...awaited }),
  StatefulSet: inline(freeForm),
  Ingress: inline(freeForm),
  NetworkPolicy: inline(freeForm),
  PodSecurityPolicy: inline(freeForm),
  ConfigMap: inline(definedBy('ConfigClassResource')),
  Secret: inline(definedBy('Secret')),
  StorageClass: inline(definedBy('StorageClassResource')),
  ServiceAccount: inline(definedBy('ServiceAccount')),
  Role: inline(definedBy('Role')),
  ClusterRole: { from: `${oldPrefix}Role`, properties: definedBy('ClusterRole') },
  RoleBinding: inline(definedBy('RoleBinding')),
  ClusterRoleBinding: inline(definedBy('RoleBinding')),
};
