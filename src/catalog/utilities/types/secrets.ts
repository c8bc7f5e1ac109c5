import type { Declarations } from '../../../model/library.js';
import { lifecycle, maintenance, root } from '../../declare/names.js';
import { tasksOf } from '../../declare/operations.js';
import { anyList, anyMap, each, off, on } from '../../declare/properties.js';
import { spelledTwice } from '../../declare/spellings.js';

const keys = tasksOf('keys.cloudify_ssh_key.operations');
const store = tasksOf('secrets.cloudify_secrets.tasks');

const naming = each('string?', 'variant separator');

export const secrets: Declarations = {
  dataTypes: {
    'cloudify.datatypes.key': {
      properties: {
        ...each('string?', 'key_name private_key_path comment passphrase'),
        public_key_path: ['string', '~/.ssh/id_rsa.pub'],
        algorithm: ['string', 'RSA'],
        bits: ['integer', 2048],
        openssh_format: 'boolean?',
        unvalidated: 'any?',
      },
    },
  },
  nodeTypes: {
    ...spelledTwice('cloudify.nodes.keys.', 'cloudify.keys.nodes.', {
      RSAKey: {
        from: root,
        properties: {
          resource_config: 'cloudify.datatypes.key',
          key_name: 'string?',
          use_secret_store: on,
          use_secrets_if_exist: off,
        },
        interfaces: {
          [lifecycle]: {
            ...keys('create', { store_public_key_material: on, store_private_key_material: off }),
            ...keys('delete'),
          },
        },
      },
    }),
    'cloudify.nodes.secrets.Writer': {
      from: root,
      properties: {
        entries: anyMap,
        ...naming,
        ...each(off, 'do_not_delete logs_secrets update_if_exists'),
      },
      interfaces: { [lifecycle]: store('create delete'), [maintenance]: store('update') },
    },
    'cloudify.nodes.secrets.Reader': {
      from: root,
      properties: { keys: anyList, ...naming },
      interfaces: { [lifecycle]: store('create=read'), [maintenance]: store('update=read') },
    },
  },
};
