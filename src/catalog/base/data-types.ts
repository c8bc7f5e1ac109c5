import type { Declarations } from '../../model/library.js';

export const dataTypes: Declarations['dataTypes'] = {
  'cloudify.datatypes.AgentConfig': {
    properties: {
      install_method: 'string',
      service_name: 'string?',
      network: 'string?',
      user: 'string?',
      key: 'string?',
      password: 'string?',
      port: 'integer?',
      process_management: 'any?',
      min_workers: 'integer?',
      max_workers: 'integer?',
      heartbeat: 'any?',
      disable_requiretty: 'boolean?',
      env: 'any?',
      extra: 'any?',
      executable_temp_path: 'string?',
      log_level: 'string?',
      log_max_bytes: 'integer?',
      log_max_history: 'integer?',
    },
  },
  'cloudify.datatypes.Blueprint': {
    properties: {
      external_resource: ['boolean', false],
      id: 'blueprint_id?',
      main_file_name: ['string', 'blueprint.yaml'],
      blueprint_archive: ['string', ''],
      labels: 'list?',
    },
  },
  'cloudify.datatypes.ComponentDeployment': {
    properties: {
      external_resource: ['boolean', false],
      id: 'deployment_id?',
      inputs: ['dict', {}],
      logs: 'boolean?',
      auto_inc_suffix: 'boolean?',
      labels: 'list?',
    },
  },
  'cloudify.datatypes.Component': {
    properties: {
      blueprint: 'cloudify.datatypes.Blueprint',
      deployment: 'cloudify.datatypes.ComponentDeployment',
      executions_start_args: ['dict', {}],
    },
  },
  'cloudify.datatypes.RemoteCloudifyManagerClient': {
    properties: {
      host: 'string?',
      port: 'integer?',
      protocol: 'string?',
      api_version: 'string?',
      headers: 'dict?',
      query_params: 'dict?',
      cert: 'string?',
      trust_all: 'boolean?',
      username: 'string?',
      password: 'string?',
      token: 'string?',
      tenant: 'string?',
    },
  },
  'cloudify.datatypes.SharedResourceDeployment': { properties: { id: 'deployment_id' } },
  'cloudify.datatypes.SharedResource': {
    properties: { deployment: 'cloudify.datatypes.SharedResourceDeployment' },
  },
};
