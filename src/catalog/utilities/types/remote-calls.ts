import type {
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../../model/library.js';
import { lifecycle, root } from '../../declare/names.js';
import { tasksOf, type Operations } from '../../declare/operations.js';
import {
  anyList,
  anyMap,
  anyText,
  each,
  off,
  ownProperties,
  words,
} from '../../declare/properties.js';
import { spelledTwice } from '../../declare/spellings.js';

const ftp = tasksOf('cfy_ftp.cloudify_ftp.tasks');

/** Every step runs the same task, which does nothing unless the blueprint gives it inputs. */
function atEveryStep(module: string, task: string, inputs?: PropertyDeclarations): Operations {
  const bindings = words('create configure start stop delete').map((step) => `${step}=${task}`);
  return tasksOf(module)(bindings.join(' '), inputs);
}

function requests(task: string, inputs: PropertyDeclarations): NodeTypeDeclaration {
  return {
    from: root,
    properties: {
      ...each(anyList, 'host hosts'),
      port: ['integer', -1],
      ssl: off,
      verify: ['any', true],
      ...each(['any', null], 'cert timeout'),
      ...each(anyMap, 'proxies params'),
    },
    interfaces: { [lifecycle]: atEveryStep('rest.cloudify_rest.tasks', task, inputs) },
  };
}

const login = each(anyText, 'ip user password');

export const remoteCalls: Declarations = {
  dataTypes: {
    'cloudify.datatypes.terminal_auth': {
      properties: {
        ...login,
        port: ['any', 22],
        key_content: anyText,
        exit_command: ['any', 'exit'],
        ...each(['any', false], 'store_logs smart_device'),
        ...each(anyList, 'promt_check warnings errors criticals'),
      },
    },
    'cloudify.datatypes.ftp_auth': {
      properties: { ...login, port: ['any', 21], ...each(['any', false], 'ignore_host tls') },
    },
  },
  nodeTypes: {
    ...spelledTwice('cloudify.nodes.rest.', 'cloudify.rest.', {
      Requests: requests('execute', {
        template_file: anyText,
        params: anyMap,
        ...each(['any', false], 'save_path prerender remove_calls force_rerun'),
        retry_count: ['any', 1],
        retry_sleep: ['any', 15],
      }),
      BunchRequests: requests('bunch_execute', each(anyMap, 'auth templates')),
    }),
    'cloudify.nodes.terminal.Raw': {
      from: root,
      properties: { terminal_auth: 'cloudify.datatypes.terminal_auth' },
      interfaces: { [lifecycle]: atEveryStep('terminal.cloudify_terminal.tasks', 'run') },
    },
    'cloudify.terminal.raw': { from: 'cloudify.nodes.terminal.Raw' },
    'cloudify.nodes.ftp': {
      from: root,
      properties: {
        resource_config: 'cloudify.datatypes.ftp_auth',
        ...each(anyMap, 'files raw_files'),
      },
      interfaces: {
        [lifecycle]: {
          ...ftp('create', ownProperties('resource_config files raw_files')),
          ...ftp('delete', ownProperties('resource_config')),
        },
      },
    },
  },
};
