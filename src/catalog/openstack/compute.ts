import { combine } from '../declare/combination.js';
import {
  agentConfig,
  compute as computeType,
  lifecycle,
  maintenance,
  snapshot,
  validation,
} from '../declare/names.js';
import { anyList, anyMap, each, emptyString, off, on } from '../declare/properties.js';
import { args, described, named, nodePrefix, query, resources } from './resource.js';

const detailedQuery = { ...query, details: ['any', true] } as const;

const nova = resources({
  Server: {
    from: computeType,
    module: 'compute.server',
    isUpdatable: true,
    properties: {
      ...each(emptyString, 'image flavor'),
      ...each(off, 'use_password use_public_ip use_ipv6_ip'),
      encode_user_data: on,
    },
    config: {
      ...described,
      ...each('string?', 'image_id flavor_id availability_zone user_data key_name'),
      ...each(anyList, 'security_groups networks'),
      metadata: anyMap,
    },
    irregular: (tasks) => ({
      [lifecycle]: {
        ...tasks('configure stop'),
        ...tasks('reboot', { reboot_type: ['string', 'soft'] }),
      },
      [validation]: tasks('creation=creation_validation', args),
      [maintenance]: tasks('list=list_servers', { ...detailedQuery, all_projects: ['any', false] }),
      [snapshot]: tasks('create=snapshot_create apply=snapshot_apply delete=snapshot_delete'),
      'cloudify.interfaces.freeze': tasks('suspend resume'),
    }),
  },
  ServerGroup: {
    module: 'compute.server_group',
    plural: 'server_groups',
    isValidated: true,
    config: { ...named, policies: 'any?' },
  },
  KeyPair: {
    module: 'compute.keypair',
    isValidated: true,
    properties: { private_key: 'string?' },
    config: { ...named, public_key: 'string?' },
    irregular: (tasks) => ({ [maintenance]: tasks('list=list_keypairs') }),
  },
  HostAggregate: {
    module: 'compute.host_aggregate',
    isUpdatable: true,
    properties: { metadata: anyMap, hosts: anyList },
    config: { name: emptyString, ...each('string?', 'id availability_zone') },
    irregular: (tasks) => ({
      [lifecycle]: tasks('configure'),
      [maintenance]: {
        ...tasks('list=list_aggregates'),
        ...tasks('add_hosts remove_hosts', { hosts: anyList }),
      },
    }),
  },
  Image: {
    module: 'compute.image',
    plural: 'images',
    isValidated: true,
    isUpdatable: true,
    properties: { image_url: emptyString },
    config: { ...named, ...each('string?', 'container_format disk_format'), tags: anyList },
    irregular: (tasks) => ({ [lifecycle]: tasks('start') }),
  },
  Flavor: {
    module: 'compute.flavor',
    isUpdatable: true,
    properties: { extra_specs: anyMap, tenants: anyList },
    config: { ...described, ...each('integer?', 'ram disk vcpus') },
    irregular: (tasks) => ({ [maintenance]: tasks('list=list_flavors', detailedQuery) }),
  },
});

export const compute = combine(nova, {
  nodeTypes: {
    [`${nodePrefix}WindowsServer`]: {
      from: `${nodePrefix}Server`,
      properties: { os_family: ['string', 'windows'], agent_config: [agentConfig, { port: 5985 }] },
    },
  },
});
