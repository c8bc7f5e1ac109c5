import { expect, it } from 'vitest';
import { openstackFamily } from '../../src/catalog/openstack/mapping/family.js';
import { describeWith } from '../support/programs.js';
import { ids, planOf, uuid } from './cloud.js';
import { current, older } from './samples.js';

const route = { destination_cidr: '10.9.0.0/16', next_hop: '10.0.0.9' };

it('has a sample of each mapped OpenStack type', () => {
  const text = [...current, ...older].join('');
  const mapped = [...openstackFamily.types].filter(([, type]) => !('reason' in type));
  expect(mapped.map(([name]) => name).filter((it) => !text.includes(`type: ${it}\n`))).toEqual([]);
});

describeWith(['openstack'], 'the OpenStack provider', () => {
  it('plans each type of release 3', async () => {
    const { values, references } = await planOf(current);
    const expected = {
      'network.network': { name: 'inner', mtu: 1400, shared: true },
      'subnet.subnet': { ip_version: 6, no_gateway: true },
      'router.router': { external_network_id: ids.outside },
      'router_route.router["0"]': route,
      'port.leg': { no_security_groups: true },
      'router_interface.leg["router"]': {},
      'secgroup.firewall': { delete_default_rules: true },
      'secgroup_rule.rule': { direction: 'egress', protocol: 'udp', ethertype: 'IPv4' },
      'floatingip.address': { pool: 'public' },
      'rbac_policy.policy': { object_type: 'network', target_tenant: '*' },
      'keypair.key': { public_key: 'ssh-ed25519 AAAA' },
      'servergroup.spread': { policies: ['anti-affinity'] },
      'images_image.image': { visibility: 'shared', disk_format: 'qcow2' },
      'flavor.flavor': { is_public: true, ram: 512, extra_specs: { a: 'b' } },
      [`flavor_access.flavor["${uuid(7)}"]`]: { tenant_id: uuid(7) },
      'instance.vm': {
        image_id: ids.image,
        flavor_id: '2',
        metadata: { tier: 'web' },
        security_groups: [expect.stringMatching(/^security_group-default-firewall-/)],
      },
      'floatingip_associate.vm["address"]': { fixed_ip: null },
      'volume.root': { size: 20 },
      'instance.windows': {
        flavor_name: 'large',
        block_device: [{ source_type: 'volume', boot_index: 0, delete_on_termination: false }],
      },
      'port.spare': {},
      'interface_attach.spare["windows"]': {},
      'volume.data': { size: 5, multiattach: true },
      'volume_attach.data["vm"]': { device: '/dev/vdc', multiattach: true },
      'user.user': { name: 'bob', enabled: true, extra: { email: 'bob@shop.test' } },
      'group.group': { name: 'staff' },
      'role.role': { name: 'reader' },
      'project.project': { enabled: true },
      'role_assignment.project["user/bob/role/reader"]': {},
      'dns_zone.zone': { name: 'shop.test.', email: 'dns@shop.test' },
      'dns_recordset.record': { type: 'A', records: ['192.0.2.1'] },
    };
    expect(Object.keys(values).toSorted()).toEqual(Object.keys(expected).toSorted());
    expect(values).toMatchObject(expected);
    expect(references).toMatchObject({
      'secgroup_rule.rule': { security_group_id: ['secgroup.firewall.id'] },
      'rbac_policy.policy': { object_id: ['network.network.id'] },
      'instance.vm': {
        network: ['network.network.id'],
        scheduler_hints: ['servergroup.spread.id'],
      },
      'volume.root': { image_id: ['images_image.image.id'] },
      'instance.windows': { block_device: ['volume.root.id'] },
      'dns_recordset.record': { zone_id: ['dns_zone.zone.id'] },
    });
  });

  it('plans each of the older types', async () => {
    const { values } = await planOf(older);
    const anywhere = { direction: 'ingress', remote_ip_prefix: '0.0.0.0/0' };
    const expected = {
      'network.network': { name: 'inner', mtu: 1300 },
      'router.router': { external_network_id: ids.outside },
      'subnet.subnet': { cidr: '10.0.0.0/24', no_gateway: false },
      'router_interface.subnet["router"]': {},
      'router_route.routes["0"]': route,
      'secgroup.peers': { delete_default_rules: null },
      'secgroup.firewall': { description: 'Web' },
      'secgroup_rule.firewall["0"]': { ...anywhere, port_range_min: 22, port_range_max: 22 },
      'secgroup_rule.firewall["1"]': { protocol: 'tcp', port_range_min: 1, port_range_max: 65535 },
      'secgroup_rule.firewall["2"]': { ...anywhere, protocol: 'icmp' },
      'floatingip.address': { pool: 'public' },
      'port.port': { no_security_groups: null },
      'floatingip_associate.port["address"]': {},
      'rbac_policy.policy': { action: 'access_as_shared' },
      'topoplan_key.key': {},
      'keypair.key': { name: 'login' },
      'servergroup.spread': { policies: ['affinity'] },
      'images_image.image': { image_source_url: 'http://images.test/a.qcow2' },
      'flavor.flavor': { is_public: false },
      'instance.vm': { flavor_name: 'm1.small', key_pair: 'login', metadata: { tier: 'web' } },
      'port_secgroup_associate.vm["port"]': { enforce: false },
      'volume.data': { size: 5 },
      'volume_attach.data["vm"]': { multiattach: null },
      'user.user': { domain_id: 'default' },
      'project.project': { name: 'annex' },
    };
    expect(Object.keys(values).toSorted()).toEqual(Object.keys(expected).toSorted());
    expect(values).toMatchObject(expected);
    expect(values['secgroup_rule.firewall["1"]']).not.toHaveProperty('remote_ip_prefix');
    expect(values['secgroup_rule.firewall["2"]']).not.toHaveProperty('port_range_min');
  });
});
