import { lifecycle, snapshot } from '../declare/names.js';
import { anyMap, each } from '../declare/properties.js';
import { args, described, resources } from './resource.js';

export const storage = resources({
  Volume: {
    module: 'volume.volume',
    plural: 'volumes',
    isValidated: true,
    properties: { device_name: ['string', 'auto'] },
    config: {
      ...described,
      ...each('string?', 'project_id availability_zone imageRef snapshot_id volume_type'),
      size: 'integer?',
    },
    irregular: (tasks) => ({
      [lifecycle]: { ...tasks('create', args), ...tasks('start') },
      [snapshot]: tasks('create=snapshot_create apply=snapshot_apply delete=snapshot_delete'),
    }),
  },
  VolumeType: {
    module: 'volume.volume_type',
    config: { ...described, project_id: 'string?', extra_specs: anyMap },
  },
  SharedFileSystem: {
    module: 'share.file_share',
    isAlwaysOwned: true,
    config: {
      ...described,
      size: 'integer',
      share_proto: 'string',
      ...each('string?', 'share_type volume_type share_network'),
    },
  },
  NetworkShare: {
    module: 'share.network_share',
    isAlwaysOwned: true,
    config: {
      ...described,
      ...each('string?', 'neutron_net_id neutron_subnet_id availability_zone'),
    },
  },
});
