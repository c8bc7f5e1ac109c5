import { combine } from '../declare/combination.js';
import { on } from '../declare/properties.js';
import { autoTagged, checked, service, usual } from './service.js';

export const containers = combine(
  service('ecs', {
    Cluster: { module: 'cluster', configName: 'ECS.Cluster' },
    Service: { module: 'service', configName: 'ECS.Service' },
    TaskDefinition: { module: 'task_definition', configName: 'ECS.TaskDefinition' },
  }),
  service('eks', {
    Cluster: {
      module: 'cluster',
      configName: 'EKS.Cluster',
      properties: { ...autoTagged, store_kube_config_in_runtime: on },
      operations: `${usual} poststart`,
      irregular: (tasks) => tasks('check_drift'),
      interfaces: checked,
    },
    NodeGroup: {
      module: 'node_group',
      configName: 'EKS.NodeGroup',
      properties: autoTagged,
      operations: `${usual} start`,
      irregular: (tasks) => tasks('poststart check_drift'),
      interfaces: checked,
    },
  }),
  service('ecr', {
    Repository: {
      module: 'repository',
      needsConfig: true,
      config: {
        repositoryName: 'string',
        registryId: 'string?',
        tags: 'list?',
        imageTagMutability: ['string', 'MUTABLE'],
        imageScanningConfiguration: ['dict', { scanOnPush: true }],
        encryptionConfiguration: ['dict', { encryptionType: 'AES256' }],
      },
    },
    AuthenticationToken: {
      module: 'authorization_token',
      needsConfig: true,
      config: { registryIds: 'list' },
      operations: 'precreate=prepare create',
    },
  }),
);
