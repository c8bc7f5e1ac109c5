import type { Declarations, PropertyDeclarations } from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { lifecycle, root } from '../declare/names.js';
import { anyList, anyMap, emptyString, off } from '../declare/properties.js';

const tasks: { readonly [operation: string]: readonly [string, PropertyDeclarations] } = {
  create: ['create_container', {}],
  start: ['start', { processes_to_wait_for: anyList, retry_interval: ['integer', 1] }],
  stop: ['stop', { retry_interval: ['integer', 10] }],
  delete: ['remove_container', {}],
};

/** The plugin before 2.0, which runs on the container's host. */
export const dockerVersion1: Declarations = {
  plugins: { docker: 'host_agent' },
  nodeTypes: {
    'cloudify.docker.Container': {
      from: root,
      properties: { image: anyMap, name: emptyString, use_external_resource: off },
      interfaces: {
        [lifecycle]: mapMembers(tasks, ([task, inputs]) => ({
          implementation: `docker.docker_plugin.tasks.${task}`,
          inputs: { params: anyMap, ...inputs },
          executor: 'host_agent' as const,
        })),
      },
    },
  },
};
