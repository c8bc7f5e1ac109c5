import { external, node, outputs } from './cloud.js';

/** A virtual machine with a network, a firewall rule, a public address and a key. */
export const machine = [
  node('outside', 'Network', external('name: public')),
  node('network', 'Network'),
  node('router', 'Router', '', 'connected_to outside'),
  node(
    'subnet',
    'Subnet',
    'resource_config: { name: inner, cidr: 10.0.0.0/24, allocation_pools: [{ start: 10.0.0.2, end: 10.0.0.99 }] }',
    'contained_in network',
    'subnet_connected_to_router router',
  ),
  node(
    'firewall',
    'SecurityGroup',
    `resource_config: { name: web },
      security_group_rules: [{ direction: ingress, protocol: TCP, port_range_min: 443, port_range_max: 443, remote_ip_prefix: 192.0.2.0/24 }]`,
  ),
  node('address', 'FloatingIP', '', 'connected_to outside'),
  node(
    'port',
    'Port',
    'fixed_ip: 10.0.0.7',
    'contained_in network',
    'port_connected_to_subnet subnet',
    'port_connected_to_security_group firewall',
    'port_connected_to_floating_ip address',
  ),
  node('key', 'KeyPair', 'resource_config: { name: login }'),
  node(
    'vm',
    'Server',
    `use_public_ip: true, agent_config: { install_method: none },
      resource_config: { name: shop, image_id: debian, flavor_id: m1.small, kwargs: { config_drive: true } }`,
    'connected_to network',
    'server_connected_to_port port',
    'server_connected_to_keypair key',
  ),
  outputs({ ip: 'vm ip', key: 'key private_key' }),
];
