import { openstackFamily } from '../../src/catalog/openstack/mapping/family.js';
import { describeFamily } from '../support/cloud-family.js';

describeFamily(openstackFamily, {
  name: 'openstack',
  provider: 'openstack',
  prefix: 'cloudify.nodes.openstack.',
  refusedThoughUsed: ['cloudify.nodes.openstack.HostAggregate'],
});
