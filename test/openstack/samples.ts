import { config, external, ids, node, olderNode, uuid, withInputs } from './cloud.js';

export const noAgent = 'agent_config: { install_method: none }';
const route = '{ destination: 10.9.0.0/16, nexthop: 10.0.0.9 }';
const sharing = 'action: access_as_shared, target_tenant: "*"';
const imageUrl = 'image_url: "http://images.test/a.qcow2"';
const format = 'container_format: bare, disk_format: qcow2';

/** A node of each mapped type of release 3. */
export const current = [
  node('outside', 'Network', external(`id: ${ids.outside}`)),
  node('network', 'Network', config('name: inner, kwargs: { mtu: 1400, is_shared: true }')),
  node(
    'subnet',
    'Subnet',
    config('cidr: "fd00::/64", ip_version: 6, gateway_ip: null'),
    'contained_in network',
  ),
  node('router', 'Router', 'external_network: public') + withInputs('start', `routes: [${route}]`),
  node('leg', 'Port', '', 'contained_in network', 'port_connected_to_router router'),
  node('firewall', 'SecurityGroup', 'disable_default_egress_rules: true'),
  node(
    'rule',
    'SecurityGroupRule',
    config('direction: egress, protocol: udp'),
    'contained_in firewall',
  ),
  node('address', 'FloatingIP', config('floating_network_name: public')),
  node('policy', 'RBACPolicy', config(sharing), 'rbac_policy_applied_to network'),
  node('key', 'KeyPair', config('name: login, public_key: ssh-ed25519 AAAA')),
  node('spread', 'ServerGroup', config('policies: [anti-affinity]')),
  node('image', 'Image', `${imageUrl}, ${config(format)}`),
  node(
    'flavor',
    'Flavor',
    `tenants: [${uuid(7)}], extra_specs: { a: b }, ${config('ram: 512, vcpus: 1, disk: 1')}`,
  ),
  node(
    'vm',
    'Server',
    `${noAgent}, image: ${ids.image}, flavor: "2", ${config('metadata: { tier: web }')}`,
    'connected_to network',
    'server_connected_to_security_group firewall',
    'server_connected_to_floating_ip address',
    'server_connected_to_server_group spread',
  ),
  node('root', 'Volume', config('size: 20'), 'depends_on image'),
  node(
    'windows',
    'WindowsServer',
    `${noAgent}, flavor: large`,
    'connected_to network',
    'depends_on root',
  ),
  node('spare', 'Port', '', 'contained_in network', 'port_connected_to_server windows'),
  node(
    'data',
    'Volume',
    `device_name: /dev/vdc, ${config('size: 5, kwargs: { multiattach: true }')}`,
    'volume_attached_to_server vm',
  ),
  node('user', 'User', config('name: bob, email: bob@shop.test')),
  node('group', 'Group', config('name: staff')),
  node('role', 'Role', config('name: reader')),
  node(
    'project',
    'Project',
    'users: [{ name: bob, roles: [reader] }]',
    'depends_on user',
    'depends_on role',
  ),
  node('zone', 'Zone', config('name: shop.test., email: dns@shop.test')),
  node(
    'record',
    'RecordSet',
    config(
      'zone_id: { get_attribute: [zone, id] }, name: www.shop.test., type: A, records: [192.0.2.1]',
    ),
    'depends_on zone',
  ),
];

/** The same for the types from before release 3. */
export const older = [
  olderNode('outside', 'Network', 'use_external_resource: true, resource_id: public'),
  olderNode('network', 'Network', 'resource_id: inner, network: { mtu: 1400 }') +
    withInputs('create', 'args: { mtu: 1300 }'),
  olderNode('router', 'Router', '', 'connected_to outside'),
  olderNode(
    'subnet',
    'Subnet',
    'subnet: { cidr: 10.0.0.0/24 }',
    'contained_in network',
    'subnet_connected_to_router router',
  ),
  olderNode('routes', 'Routes', `routes: [${route}]`, 'route_connected_to_router router'),
  olderNode('peers', 'SecurityGroup'),
  olderNode(
    'firewall',
    'SecurityGroup',
    `description: Web, rules: [
      { port: 22 },
      { remote_group_node: peers },
      { protocol: icmp, port_range_min: null, port_range_max: null }]`,
    'depends_on peers',
  ),
  olderNode('address', 'FloatingIP', 'floatingip: { floating_network_name: public }'),
  olderNode(
    'port',
    'Port',
    '',
    'contained_in network',
    'port_connected_to_security_group peers',
    'port_connected_to_floating_ip address',
  ),
  olderNode(
    'policy',
    'RBACPolicy',
    `rbac_policy: { ${sharing} }`,
    'rbac_policy_applied_to network',
  ),
  olderNode('key', 'KeyPair', 'resource_id: login'),
  olderNode('spread', 'ServerGroup', 'policy: affinity'),
  olderNode('image', 'Image', `${imageUrl}, image: { ${format} }`),
  olderNode('flavor', 'Flavor', 'flavor: { ram: 512, vcpus: 1, disk: 1, is_public: false }'),
  olderNode(
    'vm',
    'Server',
    `${noAgent}, server: { image: ${ids.image}, flavor: m1.small, meta: { tier: web } }`,
    'server_connected_to_port port',
    'server_connected_to_keypair key',
    'server_connected_to_security_group firewall',
  ),
  olderNode('data', 'Volume', 'volume: { size: 5 }', 'volume_attached_to_server vm'),
  olderNode('user', 'User', 'user: { name: bob, domain: default }'),
  olderNode('project', 'Project', 'resource_id: annex'),
];
