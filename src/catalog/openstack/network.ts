import { combine } from '../declare/combination.js';
import { lifecycle, maintenance, validation } from '../declare/names.js';
import {
  anyList,
  anyMap,
  each,
  emptyString,
  off,
  on,
  ownProperties,
} from '../declare/properties.js';
import { args, client, described, named, nodePrefix, ownership, resources } from './resource.js';

const networkBase = `${nodePrefix}NetworkBase`;
const securityGroup = 'cloudify.nodes.SecurityGroup';
const managed = { isValidated: true, isUpdatable: true };

const neutron = resources({
  Network: {
    ...managed,
    from: networkBase,
    module: 'network.network',
    plural: 'networks',
    config: { ...named, admin_state_up: on, external: 'boolean?' },
  },
  Subnet: {
    ...managed,
    from: networkBase,
    module: 'network.subnet',
    plural: 'subnets',
    config: {
      ...named,
      ...each('string?', 'network_id cidr ip_version gateway_ip ipv6_address_mode ipv6_ra_mode'),
      ...each('any?', 'dns_nameservers allocation_pools host_routes'),
      enable_dhcp: 'boolean?',
      prefixlen: 'integer?',
    },
    irregular: (tasks) => ({ [validation]: tasks('creation=creation_validation', args) }),
  },
  Port: {
    ...managed,
    from: 'cloudify.nodes.Port',
    module: 'network.port',
    plural: 'ports',
    properties: { fixed_ip: emptyString },
    config: {
      ...named,
      ...each('string?', 'network_id device_id device_owner'),
      ...each('any?', 'fixed_ips security_groups'),
      allowed_address_pairs: anyList,
    },
  },
  Router: {
    ...managed,
    from: 'cloudify.nodes.Router',
    module: 'network.router',
    plural: 'routers',
    properties: { external_network: emptyString },
    config: named,
    irregular: (tasks) => ({
      [lifecycle]: { ...tasks('start', { routes: anyList }), ...tasks('stop') },
    }),
  },
  FloatingIP: {
    ...managed,
    from: 'cloudify.nodes.VirtualIP',
    module: 'network.floating_ip',
    plural: 'floating_ips',
    properties: { allow_reallocation: off },
    config: {
      ...each(
        'string?',
        'id description floating_network_id floating_network_name floating_ip_address',
        'fixed_ip_address port_id subnet_id dns_domain dns_name',
      ),
      kwargs: anyMap,
    },
  },
  SecurityGroup: {
    ...managed,
    from: securityGroup,
    module: 'network.security_group',
    plural: 'security_groups',
    properties: { security_group_rules: anyList, disable_default_egress_rules: off },
    config: described,
    irregular: (tasks) => ({
      [lifecycle]: tasks('configure', ownProperties('security_group_rules')),
    }),
  },
  SecurityGroupRule: {
    from: securityGroup,
    module: 'network.security_group_rule',
    plural: 'security_group_rules',
    isValidated: true,
    config: {
      ...each('string?', 'id name security_group_id protocol direction'),
      ...each('string?', 'remote_group_id remote_ip_prefix'),
      ...each('integer?', 'port_range_min port_range_max'),
      kwargs: anyMap,
    },
  },
  RBACPolicy: {
    ...managed,
    module: 'network.rbac_policy',
    plural: 'rbac_policies',
    config: each('string?', 'id target_tenant object_type object_id action'),
    irregular: (tasks) => ({
      [lifecycle]: tasks('create', args),
      [maintenance]: tasks('find_and_delete', args),
    }),
  },
});

const dnsEntry = {
  name: emptyString,
  ttl: 'integer?',
  ...each('string?', 'description type'),
  kwargs: anyMap,
};

export const network = combine(
  {
    nodeTypes: {
      [networkBase]: { from: 'cloudify.nodes.Network', properties: { ...client, ...ownership } },
    },
  },
  neutron,
  resources({
    Zone: {
      module: 'dns_service.zone',
      isAlwaysOwned: true,
      configName: 'ZoneType',
      config: { ...dnsEntry, email: 'string', masters: 'string?', attributes: anyMap },
    },
    RecordSet: {
      module: 'dns_service.record_set',
      isAlwaysOwned: true,
      configName: 'RecordSetType',
      config: { ...dnsEntry, zone_id: 'string', records: anyList },
    },
  }),
);
