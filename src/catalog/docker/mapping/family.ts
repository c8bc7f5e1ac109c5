import { operationType } from '../../../model/script-program.js';
import type { CloudFamily, CloudType } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { Fields } from '../../cloud/fields.js';
import { propertyOf } from '../../written/written.js';
import { filesBinder } from '../files/binder.js';
import { clientFields, settingsOf } from './client.js';
import { container } from './container.js';
import { image } from './image.js';
import { refusedTypes } from './refused.js';

/** The binder takes its tasks. Only a node that has none of them left comes here. */
const containerFiles: CloudType = {
  resource: operationType,
  tested: 'run',
  notes: "It copies the files itself, here or over SSH, and asks nothing of Docker's engine.",
  build: ({ config }) => config.ignore(...config.keys),
};

const types = { image, container, container_files: containerFiles, ...refusedTypes };

export const dockerFamily: CloudFamily = {
  plugin: 'docker',
  service: 'Docker',
  client: clientFields,
  provider: { source: 'kreuzwerker/docker', version: '~> 4.2' },
  types: new Map(
    Object.entries(types).map(([name, type]) => [`cloudify.nodes.docker.${name}`, type]),
  ),
  properties: new Set(['client_config', 'resource_config']),
  credentials: new Set(['docker_key']),
  covers: (task) => task.startsWith('cloudify_docker.') && !filesBinder.covers(task),
  configOf: (instance, _creation, notice) =>
    new Fields([propertyOf(instance, 'resource_config')], notice),
  settle: (node) => {
    node.properties.ignore('resource_config');
    return settingsOf(node);
  },
};

export const dockerSupport = [mappingOf(dockerFamily), filesBinder];
