import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { ids, projectOf, readPlan } from './cloud.js';
import { machine } from './machine.js';

describeWith(['openstack'], 'a machine with a network, a firewall and a public address', () => {
  it('is planned with its resources, values and references', async () => {
    const { values, references } = readPlan(await (await projectOf(machine)).plan());

    const expected = {
      'network.network': {
        name: expect.stringMatching(/^network-default-network-\w+$/),
        admin_state_up: true,
      },
      'router.router': { external_network_id: ids.outside },
      'subnet.subnet': {
        name: 'inner',
        cidr: '10.0.0.0/24',
        enable_dhcp: true,
        no_gateway: false,
        allocation_pool: [{ start: '10.0.0.2', end: '10.0.0.99' }],
      },
      'router_interface.subnet["router"]': {},
      'secgroup.firewall': { name: 'web', delete_default_rules: null },
      'secgroup_rule.firewall["0"]': {
        direction: 'ingress',
        ethertype: 'IPv4',
        protocol: 'tcp',
        port_range_min: 443,
        port_range_max: 443,
        remote_ip_prefix: '192.0.2.0/24',
      },
      'floatingip.address': { pool: 'public' },
      'port.port': { fixed_ip: [{ ip_address: '10.0.0.7' }], no_security_groups: null },
      'floatingip_associate.port["address"]': {},
      'topoplan_key.key': { algorithm: 'RSA', bits: 2048 },
      'keypair.key': { name: 'login' },
      'instance.vm': {
        name: 'shop',
        flavor_name: 'm1.small',
        key_pair: 'login',
        config_drive: true,
        stop_before_destroy: true,
        // The port is on the related network, which gets no second interface.
        network: [{}],
      },
    };
    expect(Object.keys(values).toSorted()).toEqual(Object.keys(expected).toSorted());
    expect(values).toMatchObject(expected);
    expect(references).toMatchObject({
      'subnet.subnet': { network_id: ['network.network.id'] },
      'port.port': {
        network_id: ['network.network.id'],
        fixed_ip: ['subnet.subnet.id'],
        security_group_ids: ['secgroup.firewall.id'],
      },
      'secgroup_rule.firewall': { security_group_id: ['secgroup.firewall.id'] },
      'keypair.key': { public_key: ['topoplan_key.key.public_key'] },
      'instance.vm': {
        image_id: ['data.images_image.vm.id'],
        network: ['port.port.id'],
        key_pair: ['keypair.key.name'],
      },
    });
  });
});
