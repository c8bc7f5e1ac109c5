import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { Fields } from '../../cloud/fields.js';

export const dockerFamily: CloudFamily = {
  plugin: 'docker',
  service: 'Docker',
  client: {},
  provider: { source: 'kreuzwerker/docker', version: '~> 4.2' },
  types: new Map(),
  properties: new Set(),
  credentials: new Set(),
  covers: () => false,
  configOf: () => new Fields([]),
  settle: () => ({}),
};

export const dockerSupport = [mappingOf(dockerFamily)];
