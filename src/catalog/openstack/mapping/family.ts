import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { Fields } from '../../cloud/fields.js';

export const openstackFamily: CloudFamily = {
  plugin: 'openstack',
  service: 'OpenStack',
  client: {},
  provider: { source: 'terraform-provider-openstack/openstack', version: '~> 1.31' },
  types: new Map(),
  properties: new Set(),
  credentials: new Set(),
  covers: () => false,
  configOf: () => new Fields([]),
  settle: () => ({}),
};

export const openstackSupport = [mappingOf(openstackFamily)];
