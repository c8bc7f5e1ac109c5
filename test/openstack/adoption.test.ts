import { generateKeyPairSync } from 'node:crypto';
import ssh2 from 'ssh2';
import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { describeWith } from '../support/programs.js';
import { actionsOf, ids, node, olderNode, projectOf, uuid } from './cloud.js';
import { machine } from './machine.js';
import type { Holdings } from './stand-in.js';

const [network, subnet, router, gateway] = [uuid(10), uuid(11), uuid(12), uuid(13)];
const [group, rule, address, port] = [uuid(14), uuid(15), uuid(16), uuid(17)];
const [server, volume, spread] = [uuid(18), uuid(19), uuid(20)];

const private_key = generateKeyPairSync('rsa', { modulusLength: 2048 })
  .privateKey.export({ type: 'pkcs1', format: 'pem' })
  .toString();

function novaKey(): string {
  const key = ssh2.utils.parseKey(private_key);
  if (key instanceof Error) throw key;
  return `ssh-rsa ${key.getPublicSSH().toString('base64')} Generated-by-Nova`;
}

const inner = { id: network, name: 'network-shop-network-c1', admin_state_up: true };
const vm = {
  id: server,
  name: 'shop',
  status: 'ACTIVE',
  flavor: { id: '2' },
  metadata: {},
  addresses: { [inner.name]: [{ addr: '10.0.0.7', version: 4 }] },
};
const flavors = [{ id: '2', name: 'm1.small' }];

const made: Holdings = {
  networks: [{ id: ids.outside, name: 'public', 'router:external': true }, inner],
  subnets: [
    {
      id: subnet,
      name: 'inner',
      network_id: network,
      cidr: '10.0.0.0/24',
      gateway_ip: '10.0.0.1',
      ip_version: 4,
      enable_dhcp: true,
      allocation_pools: [{ start: '10.0.0.2', end: '10.0.0.99' }],
    },
  ],
  routers: [{ id: router, name: 'old', external_gateway_info: { network_id: ids.outside } }],
  'security-groups': [{ id: group, name: 'web' }],
  'security-group-rules': [
    {
      id: rule,
      security_group_id: group,
      direction: 'ingress',
      ethertype: 'IPv4',
      protocol: 'tcp',
      port_range_min: 443,
      port_range_max: 443,
      remote_ip_prefix: '192.0.2.0/24',
    },
  ],
  floatingips: [
    {
      id: address,
      floating_ip_address: '203.0.113.5',
      floating_network_id: ids.outside,
      port_id: port,
    },
  ],
  ports: [
    { id: gateway, device_id: router, fixed_ips: [{ subnet_id: subnet, ip_address: '10.0.0.1' }] },
    {
      id: port,
      name: 'old',
      network_id: network,
      device_id: server,
      security_groups: [group],
      fixed_ips: [{ subnet_id: subnet, ip_address: '10.0.0.7' }],
    },
  ],
  'os-keypairs': [{ id: 'login', name: 'login', public_key: novaKey() }],
  flavors,
  servers: [{ ...vm, image: { id: ids.image }, key_name: 'login' }],
};

function exportOf(kept: Record<string, object>): string {
  return reply(Object.entries(kept).map(([name, it]) => exported(`${name}_c1`, it)));
}

describeWith(['openstack'], 'what Cloudify has made in OpenStack', () => {
  it('is adopted with nothing to change there, and stays so when its image gets a successor', async () => {
    const project = await projectOf(machine, made);
    project.write(
      'export.json',
      exportOf({
        outside: { id: ids.outside },
        network: { id: network },
        router: { id: router },
        subnet: { id: subnet },
        firewall: { id: group },
        address: { id: address },
        port: { id: port },
        key: { id: 'login', private_key, public_key: novaKey() },
        vm: { id: server },
      }),
    );
    const ruleAddress = 'openstack_networking_secgroup_rule_v2.firewall["0"]';
    const { stderr } = await project.run('adopt', 'export.json');
    expect(stderr).toContain(`--id '${ruleAddress}=ID'`);

    const report = await project.must('adopt', 'export.json', '--id', `${ruleAddress}=${rule}`);
    project.held['images'] = [{ id: uuid(99), name: 'debian', status: 'active' }];

    expect(await actionsOf(project)).toEqual({});
    expect(await project.output('ip')).toBe('203.0.113.5');
    expect((await project.output('key')).trim()).toBe(private_key.trim());
    expect(report + project.storedText()).not.toContain(private_key.split('\n')[3]);

    project.edit('blueprint.yaml', '192.0.2.0/24', '198.51.100.0/24');
    project.edit('blueprint.yaml', 'name: web', 'name: www');
    expect(await actionsOf(project)).toEqual({
      'secgroup.firewall': 'update',
      'secgroup_rule.firewall["0"]': 'delete,create',
    });
  });

  it('keeps a server whose disks, group and network an import does not tell', async () => {
    const segment = '"provider:network_type": vlan, "provider:segmentation_id": 7';
    const project = await projectOf(
      [
        olderNode('network', 'Network', `network: { ${segment} }`),
        olderNode('firewall', 'SecurityGroup', 'disable_default_egress_rules: true'),
        node('disk', 'Volume', `resource_config: { size: 9, imageRef: ${ids.image} }`),
        node('spread', 'ServerGroup', 'resource_config: { policies: [anti-affinity] }'),
        node(
          'vm',
          'Server',
          'agent_config: { install_method: none }, resource_config: { flavor_id: "2", user_data: "#!/bin/sh" }',
          'connected_to network',
          'depends_on disk',
          'server_connected_to_server_group spread',
        ),
      ],
      {
        networks: [inner],
        flavors,
        'security-groups': [{ id: group, name: 'old' }],
        volumes: [{ id: volume, name: 'old', size: 9, bootable: 'true' }],
        'os-server-groups': [{ id: spread, name: 'old', policies: ['anti-affinity'] }],
        servers: [{ ...vm, 'os-extended-volumes:volumes_attached': [{ id: volume }] }],
      },
    );
    project.write(
      'export.json',
      exportOf({
        network: { external_id: network },
        firewall: { external_id: group },
        disk: { id: volume },
        spread: { id: spread },
        vm: { id: server },
      }),
    );
    await project.must('adopt', 'export.json');
    expect(await actionsOf(project)).toEqual({});
  });
});
