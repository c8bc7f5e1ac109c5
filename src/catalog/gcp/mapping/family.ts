import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { Fields } from '../../cloud/fields.js';

export const gcpFamily: CloudFamily = {
  plugin: 'gcp_plugin',
  service: 'Google Cloud',
  client: {},
  provider: { source: 'hashicorp/google', version: '~> 7.33' },
  types: new Map(),
  properties: new Set(),
  credentials: new Set(),
  covers: () => false,
  configOf: () => new Fields([]),
  settle: () => ({}),
};

export const gcpSupport = [mappingOf(gcpFamily)];
