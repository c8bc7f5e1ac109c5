import type { Declarations } from '../../../model/library.js';
import { lifecycle, root } from '../../declare/names.js';
import { tasksOf } from '../../declare/operations.js';
import { anyList, anyMap, each, off } from '../../declare/properties.js';

const cloudInit = tasksOf('cloudinit.cloudify_cloudinit.tasks');

export const files: Declarations = {
  dataTypes: {
    'cloudify.datatypes.File': {
      properties: {
        ...each('string', 'resource_path file_path owner'),
        mode: 'integer',
        template_variables: 'any?',
        ...each(off, 'use_sudo allow_failure'),
      },
    },
  },
  nodeTypes: {
    'cloudify.nodes.File': {
      from: root,
      properties: { resource_config: 'cloudify.datatypes.File' },
      interfaces: { [lifecycle]: tasksOf('cfy_files.cloudify_files.tasks')('create delete') },
    },
    'cloudify.nodes.CloudInit.CloudConfig': {
      from: root,
      properties: {
        header: ['any', '#cloud-config'],
        encode_base64: ['any', false],
        resource_config: anyMap,
      },
      interfaces: {
        [lifecycle]: cloudInit('create=update configure=update start=update stop=update delete'),
      },
    },
    'cloudify.nodes.resources.ModifiedIso': {
      from: root,
      properties: {
        iso_path: 'string',
        output_iso_path: 'string?',
        ...each(anyList, 'new_directories new_files'),
      },
      interfaces: {
        [lifecycle]: tasksOf('iso.cloudify_iso.tasks')('create=modify_iso delete=delete_iso'),
      },
    },
  },
};
