import type {
  Declarations,
  InterfaceDeclarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import {
  agentConfig,
  compute,
  lifecycle,
  maintenance,
  root,
  snapshot,
  validation,
} from '../declare/names.js';
import { overlay, tasksOf, type Tasks } from '../declare/operations.js';
import {
  anyList,
  anyMap,
  each,
  emptyString,
  off,
  on,
  ownProperty,
  typed,
} from '../declare/properties.js';
import { under } from '../declare/spellings.js';
import { args, ownership } from './resource.js';

const prefix = 'cloudify.openstack.nodes.';
const securityGroup = 'cloudify.nodes.SecurityGroup';
const virtualIp = 'cloudify.nodes.VirtualIP';

/** `openstack_config` has no type, since releases up to 2.5.3 take any key in it. */
const shared: PropertyDeclarations = {
  ...ownership,
  resource_id: emptyString,
  openstack_config: anyMap,
  // From `compat.yaml`, with which release 3 serves these types.
  use_compact_node: 'boolean?',
};

const identified: PropertyDeclarations = {
  openstack_config: anyMap,
  resource_id: typed('string', ownProperty('resource_id')),
};
const withArgs: PropertyDeclarations = { ...identified, ...args };
const retried: PropertyDeclarations = { ...identified, start_retry_interval: ['integer', 30] };

export function polling(attempts: number, seconds: number): PropertyDeclarations {
  return { status_attempts: ['integer', attempts], status_timeout: ['integer', seconds] };
}

interface Resource {
  readonly from?: string;
  readonly module: string;
  readonly properties: PropertyDeclarations;
  /** It has the operation `list_PLURAL`. */
  readonly plural?: string;
  readonly skipsValidation?: boolean;
  /** Operations that add to the regular ones or replace them. */
  readonly irregular?: (tasks: Tasks) => InterfaceDeclarations;
}

function resource(type: Resource): NodeTypeDeclaration {
  const tasks = tasksOf(`openstack.${type.module}`);
  const regular: InterfaceDeclarations = {
    [lifecycle]: { ...tasks('create', withArgs), ...tasks('delete', identified) },
    [validation]: type.skipsValidation ? {} : tasks('creation=creation_validation', identified),
    [maintenance]: type.plural ? tasks(`list=list_${type.plural}`, withArgs) : {},
  };
  return {
    from: type.from ?? root,
    properties: { ...shared, ...type.properties },
    interfaces: overlay(regular, type.irregular?.(tasks)),
  };
}

const updatable = (tasks: Tasks): InterfaceDeclarations => ({
  [maintenance]: tasks('update', withArgs),
});
const validatedWithArgs = (tasks: Tasks): InterfaceDeclarations => ({
  [validation]: tasks('creation=creation_validation', withArgs),
});
const snapshots = (tasks: Tasks): InterfaceDeclarations => ({
  [snapshot]: tasks('create=snapshot_create apply=snapshot_apply delete=snapshot_delete'),
});

const machines = {
  Server: resource({
    from: compute,
    module: 'nova_plugin.server',
    plural: 'servers',
    properties: {
      server: anyMap,
      ...each(emptyString, 'image flavor'),
      management_network_name: 'string?',
      use_password: off,
    },
    irregular: (tasks) => ({
      [lifecycle]: {
        ...tasks('start', { ...retried, private_key_path: emptyString }),
        ...tasks('stop', identified),
        ...tasks('reboot', { reboot_type: ['string', 'soft'] }),
      },
      'cloudify.interfaces.freeze': tasks('suspend=freeze_suspend resume=freeze_resume'),
      ...snapshots(tasks),
      ...validatedWithArgs(tasks),
    }),
  }),
  WindowsServer: {
    from: `${prefix}Server`,
    properties: {
      use_password: on,
      os_family: ['string', 'windows'],
      agent_config: [agentConfig, { port: 5985 }],
    },
  } satisfies NodeTypeDeclaration,
  ServerGroup: resource({
    module: 'nova_plugin.server_group',
    plural: 'servergroups',
    properties: { server_group: anyMap, policy: 'string' },
  }),
  KeyPair: resource({
    module: 'nova_plugin.keypair',
    plural: 'keypairs',
    properties: { keypair: anyMap, private_key_path: 'string?' },
  }),
  Flavor: resource({
    module: 'nova_plugin.flavor',
    plural: 'flavors',
    skipsValidation: true,
    properties: { flavor: anyMap, extra_specs: anyMap, tenants: anyList },
  }),
  HostAggregate: resource({
    module: 'nova_plugin.host_aggregate',
    skipsValidation: true,
    properties: { aggregate: anyMap, ...each('any?', 'hosts metadata') },
    irregular: (tasks) => ({
      [maintenance]: {
        ...tasks('update', withArgs),
        ...tasks('list=list_host_aggregates', identified),
        ...tasks('add_hosts remove_hosts', { ...identified, hosts: anyList }),
      },
    }),
  }),
  Image: resource({
    module: 'glance_plugin.image',
    plural: 'images',
    properties: { image: anyMap, image_url: emptyString },
    irregular: (tasks) => ({ [lifecycle]: tasks('start', retried), ...updatable(tasks) }),
  }),
  Volume: resource({
    from: 'cloudify.nodes.Volume',
    module: 'cinder_plugin.volume',
    plural: 'volumes',
    properties: { volume: anyMap, device_name: ['string', 'auto'], boot: 'boolean?' },
    irregular: (tasks) => ({
      [lifecycle]: tasks('create', { ...withArgs, ...polling(20, 15) }),
      ...snapshots(tasks),
    }),
  }),
};

const networking = {
  Network: resource({
    from: 'cloudify.nodes.Network',
    module: 'neutron_plugin.network',
    plural: 'networks',
    properties: { network: anyMap },
  }),
  Subnet: resource({
    from: 'cloudify.nodes.Subnet',
    module: 'neutron_plugin.subnet',
    plural: 'subnets',
    properties: { subnet: anyMap },
    irregular: validatedWithArgs,
  }),
  Port: resource({
    from: 'cloudify.nodes.Port',
    module: 'neutron_plugin.port',
    plural: 'ports',
    properties: { port: anyMap, fixed_ip: emptyString },
  }),
  Router: resource({
    from: 'cloudify.nodes.Router',
    module: 'neutron_plugin.router',
    plural: 'routers',
    properties: {
      router: anyMap,
      external_network: emptyString,
      default_to_managers_external_network: on,
    },
    irregular: updatable,
  }),
  Routes: resource({
    module: 'neutron_plugin.router',
    skipsValidation: true,
    properties: { routes: anyList },
    irregular: (tasks) => ({
      [lifecycle]: { ...tasks('create=add_routes', withArgs), ...tasks('delete=delete_routes') },
    }),
  }),
  FloatingIP: resource({
    from: virtualIp,
    module: 'neutron_plugin.floatingip',
    plural: 'floatingips',
    properties: { floatingip: anyMap, allow_reallocation: off },
  }),
  SecurityGroup: resource({
    from: securityGroup,
    module: 'neutron_plugin.security_group',
    plural: 'security_groups',
    properties: {
      security_group: anyMap,
      description: emptyString,
      rules: anyList,
      security_group_rules: 'any?',
      disable_default_egress_rules: off,
    },
  }),
  RBACPolicy: resource({
    module: 'neutron_plugin.rbac_policy',
    plural: 'rbac_policies',
    properties: { rbac_policy: anyMap },
    irregular: (tasks) => ({
      [maintenance]: tasks('find_and_delete', { ...args, openstack_config: anyMap }),
    }),
  }),
};

const accounts = {
  User: resource({
    module: 'keystone_plugin.user',
    plural: 'users',
    skipsValidation: true,
    properties: { user: anyMap },
    irregular: updatable,
  }),
  Project: resource({
    module: 'keystone_plugin.project',
    plural: 'projects',
    properties: { project: anyMap, users: anyList, quota: anyMap },
    irregular: (tasks) => ({
      [lifecycle]: tasks('start', { ...identified, quota_dict: anyMap }),
      [validation]: tasks('creation=creation_validation'),
      [maintenance]: {
        ...tasks('update_project', withArgs),
        ...tasks('get_quota=get_project_quota', identified),
        ...tasks('update_quota=update_project_quota', { ...identified, quota: anyMap }),
      },
    }),
  }),
};

export const version2Nodes: Declarations['nodeTypes'] = {
  ...under(prefix, { ...machines, ...networking, ...accounts }),
  ...under('cloudify.openstack.nova_net.nodes.', {
    FloatingIP: resource({
      from: virtualIp,
      module: 'nova_plugin.floatingip',
      properties: { floatingip: anyMap },
    }),
    SecurityGroup: resource({
      from: securityGroup,
      module: 'nova_plugin.security_group',
      properties: { security_group: anyMap, description: 'string', rules: anyList },
      irregular: (tasks) => ({ [lifecycle]: tasks('create', { ...withArgs, ...polling(10, 2) }) }),
    }),
  }),
};
