import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { snakeCased } from '../../cloud/field-table.js';
import { earlyItems } from '../../written/written.js';
import { idOf, partFor, type Finder } from './finding.js';
import { projectFinder } from './identity.js';
import { byPath, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';

export const flavorFinder: Finder = {
  type: 'openstack_compute_flavor_v2',
  id: 'flavor_id',
  idForm: /^(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i,
};

const accessTable: SchemaTable = {
  type: 'openstack_compute_flavor_access_v2',
  fields: snakeCased('flavor_id tenant_id'),
};

function admitTenants(node: CloudNode, main: Handle): void {
  for (const tenant of earlyItems(node.properties.written('tenants'))) {
    const part = partFor(node, tenant);
    node.resource(
      accessTable.type,
      { flavor_id: main('id'), tenant_id: idOf(node, projectFinder, tenant.value, part) },
      { part, importId: byPath('flavor_id', 'tenant_id') },
    );
  }
}

export const flavors: OpenstackTypes = {
  Flavor: regular({
    resource: flavorFinder.type,
    notes: 'Each of its `tenants` is a resource.',
    word: 'flavor',
    name: 'name',
    finder: flavorFinder,
    fields: {
      ...snakeCased('name ram vcpus disk swap ephemeral is_public'),
      rxtx_factor: 'rx_tx_factor',
      'OS-FLV-EXT-DATA:ephemeral': 'ephemeral',
      'os-flavor-access:is_public': 'is_public',
    },
    // Nova's default. The provider's is private.
    defaults: { is_public: true },
    tables: [accessTable],
    inputs: (node, inputs) => ({ ...inputs, extra_specs: node.properties.take('extra_specs') }),
    companions: admitTenants,
  }),
};
