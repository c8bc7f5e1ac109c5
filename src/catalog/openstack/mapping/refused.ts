import type { RefusedType } from '../../cloud/cloud-type.js';
import type { OpenstackTypes } from './node.js';

function inLaterReleases(resource: string): RefusedType {
  return {
    reason: 'Release 1.31 of the provider has no resource for it.',
    wayOut: `Import a later release of the provider, and use \`${resource}\`.`,
  };
}

function sharedFiles(resource: string): RefusedType {
  return { reason: "Manila's types have no mapping.", wayOut: `Use \`${resource}\`.` };
}

export const refused: OpenstackTypes = {
  HostAggregate: inLaterReleases('openstack_compute_aggregate_v2'),
  VolumeType: inLaterReleases('openstack_blockstorage_volume_type_v3'),
  NetworkBase: {
    reason: 'It only holds the properties that networks and subnets share.',
    wayOut: 'Use `Network` or `Subnet`.',
  },
  NetworkShare: sharedFiles('openstack_sharedfilesystem_sharenetwork_v2'),
  SharedFileSystem: sharedFiles('openstack_sharedfilesystem_share_v2'),
};

export const novaNetwork: RefusedType = {
  reason: 'OpenStack has retired nova-network.',
  wayOut: 'Use the type of the same name for Neutron.',
};
