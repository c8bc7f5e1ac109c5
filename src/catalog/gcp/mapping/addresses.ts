import type { ExpressionMap } from '../../../model/expression.js';
import type { Handle } from '../../cloud/cloud-node.js';
import { snakeCased } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { ownRegion } from './networks.js';
import { computeUrl, passOver, type GcpTypes } from './node.js';
import { regular } from './regular.js';

const address = {
  description: 'Cloudify generated Address',
  overwritten: 'name description',
  fields: {},
};
const settings = snakeCased('address addressType ipVersion prefixLength purpose network labels');

function attributesOf(main: Handle): ExpressionMap {
  return { kind: 'compute#address', address: main('address') };
}

export const addresses: GcpTypes = {
  GlobalAddress: regular({
    ...address,
    resource: 'google_compute_global_address',
    collection: 'global/addresses',
    settings,
    foundBy: () => ({}),
    attributes: attributesOf,
    notes: '`StaticIP` is the same.',
  }),

  Address: regular({
    ...address,
    resource: 'google_compute_address',
    collection: 'regions/addresses',
    settings: { ...settings, ...snakeCased('subnetwork networkTier ipv6EndpointType') },
    foundBy: (node) => ({ region: ownRegion(node) }),
    inputs: (node, inputs) => ({ ...inputs, region: ownRegion(node) }),
    attributes: (main) => ({
      ...attributesOf(main),
      region: computeUrl(main('project'), '/regions/', main('region')),
    }),
  }),

  ExternalIP: {
    resource: 'google_compute_instance',
    creation: '',
    deletion: null,
    tested: 'planned',
    notes:
      'It makes nothing. An instance that is connected to it gets an ephemeral address, or with `use_external_resource` the one in `ip_address`.',
    build(node) {
      if (!isExternal(node)) passOver(node, node.properties, 'ip_address');
    },
  },
};
