import type {
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { central, lifecycle, root, software } from '../declare/names.js';
import { onSource, tasksOf, workflowsOf, type Operations } from '../declare/operations.js';
import {
  anyList,
  anyMap,
  anyText,
  attributes,
  each,
  emptyString,
  off,
  on,
  ownProperties,
} from '../declare/properties.js';
import { spelledTwice, under } from '../declare/spellings.js';
import { environment, playbookInputs, playbookProperties } from './playbook.js';

const tasks = tasksOf('ansible.cloudify_ansible.tasks');

const packages = 'extra_packages galaxy_collections';
const connectionOptions = 'scp_extra_args sftp_extra_args ssh_common_args ssh_extra_args';

const installation: PropertyDeclarations = {
  ...each(emptyString, 'ansible_external_venv ansible_playbook_executable_path'),
  ...each(['list', []], packages, 'roles'),
};

const runInputs = [
  ...playbookInputs,
  packages,
  connectionOptions,
  'start_at_task timeout tags auto_tags',
];
const ownInputs = ownProperties(...runInputs, 'roles number_of_attempts store_facts');

function playbook(operations: Operations): NodeTypeDeclaration {
  return {
    from: root,
    properties: {
      ...installation,
      ...playbookProperties,
      ...each(emptyString, 'sources module_path start_at_task', connectionOptions),
      ...each(on, 'log_stdout store_facts'),
      ansible_env_vars: ['any', { ...environment, ANSIBLE_STDOUT_CALLBACK: 'json' }],
      timeout: ['string', '10'],
      tags: ['list', []],
      auto_tags: off,
      number_of_attempts: ['integer', 3],
      kerberos_config: 'string?',
    },
    interfaces: { [lifecycle]: operations, ansible: tasks('reload=run', ownInputs) },
  };
}

const host = each(anyText, 'group_name hostname');

export const ansible: Declarations = {
  plugins: { ansible: central },
  nodeTypes: under<NodeTypeDeclaration>('cloudify.nodes.ansible.', {
    Ansible: {
      from: software,
      properties: {
        ...installation,
        use_existing_resource: off,
        installation_source: ['string', 'ansible==4.10.0'],
      },
      interfaces: {
        [lifecycle]: tasks('create=install delete=uninstall'),
        ansible: tasks('update_venv', each(anyList, packages, 'roles')),
      },
    },
    Executor: playbook({ ...tasks('precreate delete=cleanup'), ...tasks('start=run', ownInputs) }),
    Playbook: playbook({
      ...tasks('precreate configure'),
      ...tasks('start=set_playbook_config poststart=store_facts', ownInputs),
    }),
  }),
  relationships: spelledTwice(
    'cloudify.relationships.ansible.',
    'cloudify.ansible.relationships.',
    {
      connected_to_host: onSource({
        ...tasks('preconfigure=ansible_requires_host', { ...host, host_config: anyMap }),
        ...tasks('unlink=ansible_remove_host', host),
      }),
      run_on_host: onSource({
        ...tasks('establish=run', attributes('SOURCE', ...runInputs)),
        ...tasks('unlink=cleanup'),
      }),
    },
  ),
  workflows: workflowsOf(
    'ansible.cloudify_ansible.workflows',
    'reload_ansible_playbook=reload_playbook update_playbook_venv',
  ),
};
