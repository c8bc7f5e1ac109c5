import type {
  DataTypeDeclaration,
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { environment, playbookInputs, playbookProperties } from '../ansible/playbook.js';
import { combine } from '../declare/combination.js';
import { central, lifecycle, root } from '../declare/names.js';
import { tasksOf, type Operations } from '../declare/operations.js';
import {
  anyList,
  anyMap,
  each,
  emptyString,
  off,
  on,
  ownProperties,
} from '../declare/properties.js';
import { predates } from '../declare/release.js';
import { under } from '../declare/spellings.js';
import { dockerVersion1 } from './version-1.js';

const dataPrefix = 'cloudify.types.docker.';
const sources = 'https://raw.githubusercontent.com/cloudify-cosmo/cloudify-docker-plugin/master';

const tasks = tasksOf('docker.cloudify_docker.tasks');
const ansible = tasksOf('docker.cloudify_docker.ansible');
const terraform = tasksOf('docker.cloudify_docker.terraform');

const client: PropertyDeclarations = { client_config: `${dataPrefix}ClientConfig?` };
const machine: PropertyDeclarations = { docker_machine: `${dataPrefix}DockerMachineConfig?` };

const dataTypes = under<DataTypeDeclaration>(dataPrefix, {
  ClientConfig: { properties: each(emptyString, 'docker_host docker_rest_port docker_sock_file') },
  DockerMachineConfig: {
    properties: each(emptyString, 'docker_ip docker_user docker_key container_volume'),
  },
  DockerInstallationConfig: {
    properties: {
      install_url: ['string', 'https://get.docker.com'],
      install_script: ['string', `${sources}/cloudify_docker/resources/post-install.sh`],
      install_with_sudo: on,
      offline_installation: off,
      ...each(emptyString, 'package_tar_path post_install_script_path installation_dir'),
    },
  },
  Image: {
    properties: { ...each(emptyString, 'image_content tag'), ...each(off, 'pull_image all_tags') },
  },
  Container: { properties: { image_tag: emptyString, container_args: ['dict', {}] } },
  ContainerFiles: {
    properties: {
      docker_machine: [`${dataPrefix}DockerMachineConfig`, {}],
      ...each(emptyString, 'source destination'),
      extra_files: ['list', []],
      ...each(['dict', {}], 'ansible_sources terraform_sources'),
    },
  },
  // The plugin gives these two the names of the Terraform plugin's types, which they would replace
  // in a blueprint that imports both.
  TerraformModule: {
    properties: {
      source: 'string',
      backend: [`${dataPrefix}TerraformBackend`, {}],
      ...each(anyMap, 'variables environment_variables'),
    },
  },
  TerraformBackend: { properties: { name: 'string?', options: 'any?' } },
});

function node(properties: PropertyDeclarations, operations: Operations): NodeTypeDeclaration {
  return { from: root, properties, interfaces: { [lifecycle]: operations } };
}

const nodeTypes = under('cloudify.nodes.docker.', {
  host: node(
    { ...machine, resource_config: `${dataPrefix}DockerInstallationConfig` },
    tasks('create=install_docker delete=uninstall_docker'),
  ),
  host_details: node(client, tasks('create=list_host_details')),
  images: node(client, tasks('create=list_images')),
  containers: node(client, tasks('create=list_containers')),
  image: node(
    { ...client, resource_config: `${dataPrefix}Image` },
    tasks('create=build_image delete=remove_image'),
  ),
  container: node(
    { ...client, resource_config: `${dataPrefix}Container` },
    {
      ...tasks('create=create_container delete=remove_container'),
      ...tasks('stop=stop_container', { stop_command: emptyString }),
    },
  ),
  container_files: node(
    { resource_config: `${dataPrefix}ContainerFiles` },
    tasks('create=prepare_container_files delete=remove_container_files'),
  ),
  ansible_playbook: node(
    {
      ...machine,
      ...playbookProperties,
      ansible_playbook_executable_path: ['string', 'ansible-playbook'],
      ansible_env_vars: ['any', environment],
      sources: anyMap,
    },
    {
      ...ansible('precreate=set_playbook_config', ownProperties(...playbookInputs)),
      ...ansible('create=create_ansible_playbook delete=remove_ansible_playbook'),
    },
  ),
  terraform_module: node(
    { ...machine, terraform_plugins: anyList, resource_config: `${dataPrefix}TerraformModule` },
    terraform('create=prepare_terraform_files delete=remove_terraform_files'),
  ),
});

const everyRelease = combine(dockerVersion1, {
  plugins: { docker: central },
  dataTypes,
  nodeTypes,
});

export function declarationsFor(version: string | undefined): Declarations {
  return predates(version, '2.0') ? dockerVersion1 : everyRelease;
}
