import type {
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { central, lifecycle, software, validation } from '../declare/names.js';
import { onSource, tasksOf, workflowsOf } from '../declare/operations.js';
import {
  attribute,
  each,
  emptyString,
  off,
  ownProperties,
  ownProperty,
  typed,
} from '../declare/properties.js';
import { spelledTwice } from '../declare/spellings.js';
import { dataPrefix, dataTypes, directories } from './data-types.js';

const tasks = tasksOf('tf.cloudify_tf.tasks');

/** Up to release 0.13.1 both node types hold the settings of the program themselves. */
const flatInstallation: PropertyDeclarations = {
  ...directories,
  use_existing_resource: 'boolean?',
  installation_source: 'string?',
  plugins: 'list?',
};

const binary: NodeTypeDeclaration = {
  from: software,
  properties: {
    terraform_config: `${dataPrefix}DirectoryConfig?`,
    resource_config: `${dataPrefix}InstallConfig`,
    ...flatInstallation,
  },
  interfaces: { [lifecycle]: tasks('create=install delete=uninstall') },
};

const lastSource: PropertyDeclarations = {
  source: typed('string', attribute('SELF', 'last_source_location')),
  source_path: typed('string', ownProperty('resource_config', 'source_path')),
};

const reload: PropertyDeclarations = {
  ...lastSource,
  variables: typed('dict', ownProperty('resource_config', 'variables')),
  environment_variables: typed('dict', ownProperty('resource_config', 'environment_variables')),
  destroy_previous: off,
};

const rootModule: NodeTypeDeclaration = {
  from: 'cloudify.nodes.ApplicationModule',
  properties: {
    resource_config: `${dataPrefix}RootModule`,
    ...each(['integer', 1_000_000], 'max_runtime_property_size max_stored_filesize'),
    ...each(off, 'store_plugins_dir provider_upgrade'),
    general_executor_process: ['dict', { max_sleep_time: 300 }],
    tflint_config: `${dataPrefix}tflint`,
    tfsec_config: `${dataPrefix}tfsec`,
    terratag_config: `${dataPrefix}terratag`,
    infracost_config: `${dataPrefix}infracost`,
    opa_config: `${dataPrefix}opa`,
    ...flatInstallation,
  },
  interfaces: {
    [lifecycle]: {
      ...tasks('create=setup_linters configure=apply start=state_pull delete=destroy'),
      ...tasks('pull=state_pull heal=reload_template check_drift'),
      ...tasks('update=reload_template', reload),
    },
    [validation]: tasks('check_status'),
    terraform: {
      ...tasks('apply pull=state_pull refresh=state_pull'),
      ...tasks('reload=reload_template', reload),
      ...tasks('plan', {
        source: ownProperty('resource_config', 'source'),
        source_path: ownProperty('resource_config', 'source_path'),
        force: ['any', false],
      }),
      ...tasks('import_resource', {
        ...lastSource,
        ...each(['dict', {}], 'variables environment_variables'),
        ...each(emptyString, 'resource_address resource_id'),
      }),
      ...tasks('migrate_state', {
        backend: ownProperty('resource_config', 'backend'),
        backend_config: ['dict', {}],
      }),
      ...tasks('tflint', ownProperties('tflint_config')),
      ...tasks('tfsec', ownProperties('tfsec_config')),
      ...tasks('terratag', ownProperties('terratag_config')),
      ...tasks('infracost', ownProperties('infracost_config')),
      ...tasks('opa=evaluate_opa_policy', {
        ...ownProperties('opa_config'),
        decision: ['any', 'terraform/deny'],
      }),
    },
  },
};

export const terraform: Declarations = {
  plugins: { tf: central },
  dataTypes,
  nodeTypes: { 'cloudify.nodes.terraform': binary, 'cloudify.nodes.terraform.Module': rootModule },
  relationships: spelledTwice(
    'cloudify.relationships.terraform.',
    'cloudify.terraform.relationships.',
    { run_on_host: onSource(tasks('preconfigure=set_directory_config')) },
  ),
  workflows: workflowsOf(
    'tf.cloudify_tf.workflows',
    'refresh_terraform_resources=refresh_resources apply_terraform_resources=apply_resources',
    'reload_terraform_template=reload_resources import_terraform_resource=import_resource',
    'terraform_plan update_terraform_binary run_infracost migrate_state',
  ),
};
