import { compute as computeType, root, snapshot } from '../declare/names.js';
import {
  anyList,
  anyText,
  attribute,
  attributes,
  each,
  emptyString,
  off,
  ownProperties,
} from '../declare/properties.js';
import {
  credentials,
  external,
  gcpTasks,
  named,
  resource,
  settings,
  type NodeTypes,
} from './resource.js';

const whereabouts = attributes('SELF', 'name zone');
const snapshots = gcpTasks('compute.snapshot');

export const compute: NodeTypes = {
  Instance: resource({
    from: computeType,
    module: 'compute.instance',
    properties: { ...external, ...each(off, 'use_public_ip block_project_ssh_keys') },
    fields: {
      ...named,
      ...each(emptyString, 'zone tags'),
      ...each(off, 'can_ip_forward external_ip'),
      image_id: ['string', {}],
      instance_type: ['string', 'n1-standard-1'],
      scopes: anyList,
      startup_script: anyText,
    },
    make: 'configure=create',
    irregular: (tasks) => ({
      ...tasks('start', attributes('SELF', 'name')),
      ...tasks('stop delete', whereabouts),
    }),
    resize: { ...whereabouts, machine_type: ['string', 'e2-standard-2'] },
  }),
  InstanceGroup: resource({
    module: 'compute.instance_group',
    fields: { ...named, named_ports: anyList },
  }),
  Volume: resource({
    from: 'cloudify.nodes.Volume',
    module: 'compute.disk',
    fields: { ...named, image: anyText, size: ['integer', 10], boot: off },
    resize: { ...whereabouts, size_gb: attribute('SELF', 'size') },
  }),
  Snapshot: {
    from: root,
    properties: { ...credentials, disk_name: 'string?' },
    interfaces: {
      [snapshot]: { ...snapshots('create', ownProperties('disk_name')), ...snapshots('delete') },
    },
  },
  Image: resource({
    module: 'compute.image',
    properties: { ...external, family: anyText },
    fields: { ...each(anyText, 'image_name image_path'), ...settings },
  }),
  KeyPair: resource({
    module: 'compute.keypair',
    fields: each(emptyString, 'user private_key_path public_key_path'),
    irregular: (tasks) => tasks('delete', ownProperties('user private_key_path')),
  }),
  Access: { from: root, properties: { ...credentials, name: 'any', interface: 'any' } },
};
