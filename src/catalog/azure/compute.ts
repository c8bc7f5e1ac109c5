import type { NodeTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { agentConfig, compute as computeType, lifecycle, maintenance } from '../declare/names.js';
import type { Operations } from '../declare/operations.js';
import {
  anyList,
  anyMap,
  anyText,
  each,
  emptyString,
  off,
  on,
  ownProperties,
  ownProperty,
  typed,
} from '../declare/properties.js';
import { under } from '../declare/spellings.js';
import {
  area,
  credentials,
  dataPrefix,
  grouped,
  named,
  oldPrefix,
  ownership,
  resource,
  resourceTasks,
} from './resource.js';

const machine = resourceTasks('compute.virtualmachine.virtualmachine');
const extension = resourceTasks('compute.virtualmachineextension');
const containerService = resourceTasks('compute.container_service');
const cluster = resourceTasks('compute.managed_cluster');

const config = (name: string): string => `${dataPrefix}compute.${name}Config`;

function runCommand(command: string): Operations {
  return machine('run_command', {
    command_id: ['string', command],
    ...each(['list', []], 'script parameters'),
  });
}

const winrmScript = 'ps_enable_winrm_http.ps1';
const scripts =
  'https://raw.githubusercontent.com/cloudify-cosmo/cloudify-azure-plugin/master/scripts';

const nodeTypes = under<NodeTypeDeclaration>('compute.', {
  VirtualMachine: {
    from: computeType,
    properties: {
      ...grouped('2017-03-30'),
      resource_config: config('VirtualMachine'),
      plan: 'any?',
      ip: 'string?',
      use_public_ip: off,
      storage_endpoint: ['string', 'core.windows.net'],
      agent_config: [agentConfig, { install_method: 'remote', port: 22 }],
    },
    interfaces: {
      [lifecycle]: {
        ...machine('create configure stop delete'),
        ...machine('start', { command_to_execute: anyText, file_uris: anyList }),
      },
      [maintenance]: {
        ...machine('restart'),
        ...machine('resize', { vm_size: emptyString }),
        ...runCommand('RunShellScript'),
      },
    },
  },
  WindowsVirtualMachine: {
    from: `${oldPrefix}compute.VirtualMachine`,
    properties: {
      os_family: ['any', 'windows'],
      agent_config: ['any', { install_method: 'remote', port: 5985 }],
    },
    interfaces: {
      [lifecycle]: machine('start', {
        command_to_execute: [
          'any',
          `powershell -ExecutionPolicy Unrestricted -file ${winrmScript}`,
        ],
        file_uris: ['any', [`${scripts}/${winrmScript}`]],
      }),
      [maintenance]: runCommand('RunPowerShellScript'),
    },
  },
  VirtualMachineExtension: resource(
    {
      ...grouped('2016-03-30'),
      virtual_machine_name: 'string?',
      resource_config: `${config('VirtualMachineExtension')}?`,
    },
    { ...extension('create', { resource_config: anyMap }), ...extension('delete') },
  ),
  AvailabilitySet: resource(
    { ...grouped('2016-03-30'), resource_config: config('AvailabilitySet') },
    resourceTasks('compute.availabilityset')('create delete'),
  ),
  ContainerService: resource(
    { ...named, resource_group: 'string', container_service_config: 'string?' },
    {
      ...containerService(
        'create',
        ownProperties('name resource_group container_service_config azure_config client_config'),
      ),
      ...containerService('delete'),
    },
  ),
  ManagedCluster: resource(
    {
      ...credentials,
      ...ownership,
      name: typed('string', ownProperty('cluster_name')),
      cluster_name: 'string?',
      resource_group: 'string',
      resource_config: config('ManagedCluster'),
      store_kube_config_in_runtime: on,
    },
    {
      ...cluster('create', {
        cluster_name: ownProperty('name'),
        ...ownProperties('resource_group resource_config azure_config client_config'),
      }),
      ...cluster('poststart=store_kubeconf_if_needed delete'),
    },
  ),
});

const dataTypes = under<PropertyDeclarations>('compute.', {
  VirtualMachineConfig: {
    ...each('any', 'hardwareProfile storageProfile osProfile'),
    spot_instance: `${config('VirtualMachineSpot')}?`,
  },
  VirtualMachineSpotConfig: {
    is_spot_instance: off,
    priority: ['string', 'Spot'],
    eviction_policy: ['string', 'Deallocate'],
    billing_profile: ['any', { max_price: -1 }],
  },
  VirtualMachineExtensionConfig: {
    ...each('string?', 'publisher ext_type typeHandlerVersion'),
    settings: 'any?',
  },
  AvailabilitySetConfig: {
    ...each('integer?', 'platformUpdateDomainCount platformFaultDomainCount'),
    sku: 'any?',
  },
  ManagedClusterConfig: {
    ...each(emptyString, 'location kubernetes_version dns_prefix'),
    ...each(anyMap, 'tags linux_profile windows_profile network_profile'),
    ...each(anyMap, 'service_principal_profile addon_profiles'),
    agent_pool_profiles: anyList,
    enable_rbac: on,
  },
});

export const compute = area(nodeTypes, dataTypes);
