import type {
  DataTypeDeclaration,
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { central, connectedTo, lifecycle, root, software, validation } from '../declare/names.js';
import { onSource, tasksOf, workflowsOf } from '../declare/operations.js';
import { anyList, anyText, each, emptyString, off } from '../declare/properties.js';
import { under } from '../declare/spellings.js';

export const defaultSource = 'https://get.helm.sh/helm-v3.6.0-linux-amd64.tar.gz';

const dataPrefix = 'cloudify.types.helm.';
const tasks = tasksOf('helm.cloudify_helm.tasks');

const flags: PropertyDeclarations = { flags: anyList };
const program: PropertyDeclarations = {
  helm_config: `${dataPrefix}HelmConfig`,
  max_sleep_time: ['integer', 300],
};

const dataTypes = under<DataTypeDeclaration>(dataPrefix, {
  HelmConfig: { properties: { executable_path: emptyString } },
  ClientConfig: {
    properties: {
      configuration: `${dataPrefix}ConfigurationVariant`,
      authentication: `${dataPrefix}AuthenticationVariant?`,
    },
  },
  ConfigurationVariant: {
    properties: {
      ...each('string?', 'blueprint_file_name manager_file_path'),
      file_content: 'any?',
      api_options: `${dataPrefix}ApiOptions?`,
    },
  },
  ApiOptions: { properties: each('string?', 'host api_key ssl_ca_cert') },
  AuthenticationVariant: {
    properties: each(
      'string?',
      'gcp_service_account aws_access_key_id aws_secret_access_key aws_default_region',
    ),
  },
  ReleaseConfig: {
    properties: {
      ...each('string', 'name chart'),
      values_file: 'string?',
      set_values: anyList,
      ...flags,
    },
  },
  RepoConfig: { properties: { name: 'string', repo_url: 'string', ...flags } },
  RegistryConfig: { properties: { host: 'string?', ecr: ['dict', {}], flags: 'any' } },
});

const nodeTypes = under<NodeTypeDeclaration>('cloudify.nodes.helm.', {
  Binary: {
    from: software,
    properties: {
      ...program,
      use_existing_resource: off,
      installation_source: ['string', defaultSource],
    },
    interfaces: {
      [lifecycle]: tasks(
        'create=install_binary poststart=check_status_binary delete=uninstall_binary',
      ),
      [validation]: tasks('check_status=check_status_binary check_drift=check_status_binary'),
    },
  },
  Repo: {
    from: root,
    properties: {
      ...program,
      use_external_resource: off,
      resource_config: `${dataPrefix}RepoConfig`,
    },
    interfaces: {
      [lifecycle]: {
        ...tasks('start=add_repo delete=remove_repo', flags),
        ...tasks('check_drift=repo_check_drift'),
      },
      [validation]: tasks('check_status=repo_list check_drift=repo_list'),
      helm: tasks('update_repo', flags),
    },
  },
  Registry: {
    from: root,
    properties: { ...program, resource_config: `${dataPrefix}RegistryConfig` },
    interfaces: {
      [lifecycle]: tasks('create=registry_login delete=registry_logout', flags),
      [validation]: tasks('check_status=check_ecr_status'),
    },
  },
  Release: {
    from: root,
    properties: {
      ...program,
      max_sleep_time: ['integer', 900],
      use_external_resource: off,
      client_config: `${dataPrefix}ClientConfig`,
      resource_config: `${dataPrefix}ReleaseConfig`,
    },
    interfaces: {
      [lifecycle]: {
        ...tasks('start=install_release delete=uninstall_release', flags),
        ...tasks('poststart=check_release_status check_drift=check_release_drift'),
      },
      [validation]: tasks('check_status=check_release_status check_drift=check_release_drift'),
      helm: {
        ...tasks('pull=pull_chart push=push_chart', { chart: anyText, ...flags }),
        ...tasks('upgrade_release', {
          chart: anyText,
          set_values: anyList,
          values_file: emptyString,
          ...flags,
        }),
      },
    },
  },
});

export const helm: Declarations = {
  plugins: { helm: central },
  dataTypes,
  nodeTypes,
  relationships: {
    'cloudify.helm.relationships.run_on_host': onSource(
      tasks('preconfigure=inject_env_properties'),
    ),
    'cloudify.relationships.helm.connected_to_shared_cluster': { from: connectedTo },
  },
  workflows: workflowsOf('helm.cloudify_helm.workflows', 'update_repositories upgrade_release'),
};
