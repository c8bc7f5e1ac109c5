import type {
  Declarations,
  NodeTypeDeclaration,
  OperationDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { mapOf } from '../../model/value.js';
import { lifecycle, root, software, validation } from '../declare/names.js';
import { words } from '../declare/properties.js';
import { managerScript } from './manager-script.js';

function unimplemented(...rows: string[]): { readonly [name: string]: OperationDeclaration } {
  return mapOf(words(...rows).map((name) => [name, '']));
}

const installer = (task: string): string => `agent.cloudify_agent.installer.operations.${task}`;
const agent = (task: string): string => `agent.cloudify_agent.operations.${task}`;
const extension = (task: string): string => `cfy_extensions.cloudify_types.${task}`;

function onHost(task: string): OperationDeclaration {
  return { implementation: agent(task), executor: 'host_agent' };
}

const compute: NodeTypeDeclaration = {
  from: root,
  properties: {
    ip: ['any', ''],
    os_family: ['any', 'linux'],
    agent_config: [
      'cloudify.datatypes.AgentConfig',
      { install_method: 'remote', port: 22, network: 'default' },
    ],
    install_agent: ['any', ''],
    cloudify_agent: ['any', {}],
  },
  interfaces: {
    'cloudify.interfaces.cloudify_agent': {
      create: installer('create'),
      configure: installer('configure'),
      start: installer('start'),
      stop: installer('stop'),
      delete: installer('delete'),
      restart: installer('restart'),
      stop_amqp: onHost('stop'),
      restart_amqp: onHost('restart'),
      install_plugins: onHost('install_plugins'),
      uninstall_plugins: onHost('uninstall_plugins'),
      create_amqp: {
        implementation: agent('create_agent_amqp'),
        inputs: {
          install_agent_timeout: ['any', 300],
          manager_ip: ['any', ''],
          manager_certificate: ['any', ''],
          stop_old_agent: ['any', false],
        },
      },
      validate_amqp: {
        implementation: agent('validate_agent_amqp'),
        inputs: { validate_agent_timeout: ['any', 20] },
      },
    },
    'cloudify.interfaces.host': unimplemented('get_state'),
    'cloudify.interfaces.monitoring_agent': unimplemented('install start stop uninstall'),
  },
};

const client: PropertyDeclarations = {
  client: ['cloudify.datatypes.RemoteCloudifyManagerClient', {}],
};
const uploads: PropertyDeclarations = { ...client, plugins: ['dict', {}], secrets: ['dict', {}] };

const component: NodeTypeDeclaration = {
  from: root,
  properties: { resource_config: ['cloudify.datatypes.Component', {}], ...uploads },
  interfaces: {
    [lifecycle]: {
      create: extension('component.upload_blueprint'),
      configure: extension('component.create'),
      start: {
        implementation: extension('component.execute_start'),
        inputs: {
          workflow_id: ['string', 'install'],
          timeout: ['integer', 1800],
          interval: ['integer', 1],
        },
      },
      stop: {
        implementation: extension('component.execute_start'),
        inputs: {
          workflow_id: ['any', 'uninstall'],
          resource_config: [
            'any',
            {
              blueprint: { get_property: ['SELF', 'resource_config', 'blueprint'] },
              deployment: { get_property: ['SELF', 'resource_config', 'deployment'] },
              executions_start_args: { allow_custom_parameters: true },
            },
          ],
        },
      },
      delete: extension('component.delete'),
      refresh: extension('component.refresh'),
      check_drift: extension('component.check_drift'),
      heal: extension('component.heal'),
      update: extension('component.update'),
    },
    [validation]: { check_status: extension('component.check_status') },
  },
};

export const nodeTypes: Declarations['nodeTypes'] = {
  [root]: {
    properties: { use_external_resource: ['boolean', false], resource_id: 'any?' },
    interfaces: {
      [lifecycle]: unimplemented(
        'precreate create configure start poststart prestop stop delete postdelete',
        'preupdate update postupdate update_config update_apply update_postapply',
        'preheal heal postheal pull check_drift',
      ),
      [validation]: unimplemented('create delete check_status creation deletion'),
      'cloudify.interfaces.monitoring': unimplemented('start stop'),
    },
  },
  'cloudify.nodes.Compute': compute,
  'cloudify.nodes.Container': { from: 'cloudify.nodes.Compute' },
  'cloudify.nodes.Tier': { from: root },
  'cloudify.nodes.Volume': { from: root },
  'cloudify.nodes.FileSystem': {
    from: root,
    properties: { partition_type: ['integer', 83], fs_type: 'string', fs_mount_path: 'string' },
    interfaces: { [lifecycle]: { configure: managerScript('mkfs') } },
  },
  'cloudify.nodes.ObjectStorage': { from: root },
  'cloudify.nodes.Network': { from: root },
  'cloudify.nodes.Subnet': { from: root },
  'cloudify.nodes.Port': { from: root },
  'cloudify.nodes.Router': { from: root },
  'cloudify.nodes.LoadBalancer': { from: root },
  'cloudify.nodes.VirtualIP': { from: root },
  'cloudify.nodes.SecurityGroup': { from: root },
  'cloudify.nodes.Database': { from: root },
  'cloudify.nodes.ApplicationModule': { from: root },
  [software]: { from: root },
  'cloudify.nodes.DBMS': { from: software },
  'cloudify.nodes.WebServer': { from: software, properties: { port: ['any', 80] } },
  'cloudify.nodes.ApplicationServer': { from: software },
  'cloudify.nodes.MessageBusServer': { from: software },
  'cloudify.nodes.CloudifyManager': {
    from: software,
    properties: {
      cloudify: [
        'any',
        {
          resources_prefix: '',
          cloudify_agent: {
            min_workers: 2,
            max_workers: 5,
            remote_execution_port: 22,
            user: 'ubuntu',
          },
          workflows: { task_retries: -1, task_retry_interval: 30 },
          policy_engine: { start_timeout: 30 },
        },
      ],
      cloudify_packages: 'any',
    },
  },
  'cloudify.nodes.Component': component,
  'cloudify.nodes.ServiceComponent': { from: 'cloudify.nodes.Component' },
  'cloudify.nodes.SharedResource': {
    from: root,
    properties: { resource_config: ['cloudify.datatypes.SharedResource', {}], ...client },
    interfaces: {
      [lifecycle]: {
        create: extension('shared_resource.connect_deployment'),
        delete: extension('shared_resource.disconnect_deployment'),
        refresh: extension('shared_resource.refresh'),
        check_drift: extension('shared_resource.check_drift'),
      },
      [validation]: { check_status: extension('shared_resource.check_status') },
    },
  },
  'cloudify.nodes.Blueprint': {
    from: root,
    properties: { resource_config: ['cloudify.datatypes.Blueprint', {}], ...uploads },
    interfaces: {
      [lifecycle]: { create: extension('blueprint.upload'), delete: extension('blueprint.delete') },
    },
  },
  'cloudify.nodes.PasswordSecret': {
    from: root,
    properties: {
      length: ['integer', 8],
      uppercase: ['integer', 0],
      lowercase: ['integer', 0],
      digits: ['integer', 0],
      symbols: ['integer', 0],
      secret_name: 'string?',
      use_secret_if_exists: ['boolean', false],
    },
    interfaces: {
      [lifecycle]: {
        create: extension('password_secret.create'),
        delete: extension('password_secret.delete'),
      },
      [validation]: { create: extension('password_secret.creation_validation') },
    },
  },
};
