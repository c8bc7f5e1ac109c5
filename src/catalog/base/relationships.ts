import type { Declarations, InterfaceDeclarations } from '../../model/library.js';
import { connectedTo, containedIn, dependsOn, relationshipLifecycle } from '../declare/names.js';
import { managerScript } from './manager-script.js';

const unimplemented: InterfaceDeclarations = {
  [relationshipLifecycle]: {
    preconfigure: '',
    postconfigure: '',
    establish: '',
    unlink: '',
    update: '',
    check_drift: '',
  },
};

const runWorkflow = {
  implementation: 'cfy_extensions.cloudify_types.shared_resource.execute_workflow',
  inputs: { workflow_id: 'string', parameters: ['dict', {}], timeout: ['integer', 10] },
} as const;

const sharedResource = { [relationshipLifecycle]: { establish: runWorkflow, unlink: runWorkflow } };

export const relationships: Declarations['relationships'] = {
  [dependsOn]: {
    properties: { connection_type: ['any', 'all_to_all'] },
    sourceInterfaces: unimplemented,
    targetInterfaces: unimplemented,
  },
  [connectedTo]: { from: dependsOn },
  [containedIn]: { from: dependsOn },
  'cloudify.relationships.depends_on_lifecycle_operation': {
    from: dependsOn,
    properties: { operation: 'string' },
  },
  'cloudify.relationships.depends_on_shared_resource': {
    from: dependsOn,
    targetInterfaces: sharedResource,
  },
  'cloudify.relationships.connected_to_shared_resource': {
    from: connectedTo,
    targetInterfaces: sharedResource,
  },
  'cloudify.relationships.file_system_depends_on_volume': {
    from: dependsOn,
    sourceInterfaces: {
      [relationshipLifecycle]: {
        preconfigure: managerScript('fdisk', {
          device_name: ['any', { get_attribute: ['TARGET', 'device_name'] }],
        }),
      },
    },
  },
  'cloudify.relationships.file_system_contained_in_compute': {
    from: containedIn,
    sourceInterfaces: {
      [relationshipLifecycle]: {
        establish: managerScript('mount'),
        unlink: managerScript('unmount'),
      },
    },
  },
};
