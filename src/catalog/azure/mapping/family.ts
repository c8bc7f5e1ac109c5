import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { Fields } from '../../cloud/fields.js';

export const azureFamily: CloudFamily = {
  plugin: 'azure',
  service: 'Azure',
  client: {},
  provider: { source: 'hashicorp/azurerm', version: '~> 4.74' },
  types: new Map(),
  properties: new Set(),
  credentials: new Set(),
  covers: () => false,
  configOf: () => new Fields([]),
  settle: () => ({}),
};

export const azureSupport = [mappingOf(azureFamily)];
