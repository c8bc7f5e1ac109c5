import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { actionsOf, external, ids, node, outputs, planOf, projectOf, uuid } from './cloud.js';
import { noAgent } from './samples.js';

const [server, port] = [uuid(30), uuid(31)];
const fixed_ips = [{ ip_address: 'fd00::7' }, { ip_address: '10.0.0.7' }];
const addresses = { inner: [{ addr: '10.0.0.7', version: 4 }] };
const holdings = {
  networks: [{ id: uuid(32), name: 'inner' }],
  subnets: [{ id: uuid(33), name: 'lan' }],
  routers: [{ id: uuid(34), name: 'edge' }],
  'security-groups': [{ id: uuid(35), name: 'web' }],
  floatingips: [
    { id: uuid(36), floating_ip_address: '203.0.113.5', fixed_ip_address: '10.0.0.99' },
  ],
  volumes: [{ id: uuid(37), name: 'data', size: 5 }],
  projects: [{ id: uuid(38), name: 'annex' }],
  users: [{ id: uuid(39), name: 'bob' }],
  groups: [{ id: uuid(40), name: 'staff' }],
  roles: [{ id: uuid(41), name: 'reader' }],
  flavors: [{ id: '2', name: 'm1.small', 'os-extra_specs': {} }],
  'os-keypairs': [{ id: 'login', name: 'login', public_key: 'ssh-ed25519 AAAA' }],
  ports: [{ id: port, name: 'leg', fixed_ips }],
  servers: [{ id: server, name: 'old', status: 'ACTIVE', flavor: { id: '2' }, addresses }],
};

const named = {
  Network: ['inner', uuid(32)],
  Subnet: ['lan', uuid(33)],
  Router: ['edge', uuid(34)],
  SecurityGroup: ['web', uuid(35)],
  Volume: ['data', uuid(37)],
  Project: ['annex', uuid(38)],
  User: ['bob', uuid(39)],
  Group: ['staff', uuid(40)],
  Role: ['reader', uuid(41)],
  Flavor: ['m1.small', '2'],
  KeyPair: ['login', 'login'],
  Image: ['debian', ids.image],
  Port: ['leg', port],
};

describeWith(['openstack'], 'an OpenStack node with use_external_resource', () => {
  it('is found by its name, gives its attributes and makes nothing', async () => {
    const types = Object.entries(named);
    const plan = await planOf(
      [
        ...types.map(([type, [name]]) => node(type, type, external(`name: ${name}`))),
        node('address', 'FloatingIP', external('id: 203.0.113.5')),
        node('spread', 'ServerGroup', external(`id: ${uuid(42)}`)),
        outputs({
          ...Object.fromEntries(types.map(([type]) => [type, `${type} id`])),
          address: 'address external_id',
          spread: 'spread id',
          v4: 'Port ipv4_address',
          v6: 'Port ipv6_address',
          listed: 'Port fixed_ips 1',
          nested: 'Port fixed_ips 1 ip_address',
        }),
      ],
      holdings,
    );
    expect(plan.values).toEqual({});
    expect(plan.outputs).toEqual({
      ...Object.fromEntries(types.map(([type, [, id]]) => [type, id])),
      address: uuid(36),
      spread: uuid(42),
      v4: '10.0.0.7',
      v6: 'fd00::7',
      listed: '10.0.0.7',
      nested: '10.0.0.7',
    });
  });

  it('is joined to what the blueprint makes, and left alone where both ends exist', async () => {
    const plan = await planOf(
      [
        node('router', 'Router', external('name: edge')),
        node('lan', 'Subnet', external('name: lan'), 'subnet_connected_to_router router'),
        node('network', 'Network', external('name: inner')),
        node(
          'dmz',
          'Subnet',
          'resource_config: { cidr: 10.1.0.0/24 }',
          'contained_in network',
          'subnet_connected_to_router router',
        ),
        node('vm', 'Server', `${noAgent}, ${external(`id: ${server}`)}`),
        node('data', 'Volume', 'resource_config: { size: 1 }', 'volume_attached_to_server vm'),
        outputs({ ip: 'vm ip' }),
      ],
      holdings,
    );
    expect(plan.values).toEqual({
      'subnet.dmz': expect.objectContaining({ network_id: uuid(32) }),
      'router_interface.dmz["router"]': expect.objectContaining({ router_id: uuid(34) }),
      'volume.data': expect.anything(),
      'volume_attach.data["vm"]': expect.objectContaining({ instance_id: server }),
    });
    expect(plan.outputs).toEqual({ ip: '10.0.0.7' });
  });

  it('keeps the image that it has found when another takes its name', async () => {
    const project = await projectOf([
      node('image', 'Image', external('name: debian')),
      outputs({ id: 'image id' }),
    ]);
    await project.apply();
    project.held['images'] = [{ id: uuid(99), name: 'debian', status: 'active' }];
    await project.apply();
    expect(await project.output('id')).toBe(ids.image);
    await project.apply('--replace', 'image');
    expect(await project.output('id')).toBe(uuid(99));
  });

  it('gives up a floating IP that is in use only with allow_reallocation', async () => {
    const project = await projectOf(
      [
        node('address', 'FloatingIP', `allow_reallocation: false, ${external('id: 203.0.113.5')}`),
        node(
          'vm',
          'Server',
          `${noAgent}, image: debian, flavor: "2"`,
          'server_connected_to_floating_ip address',
        ),
      ],
      holdings,
    );
    const fixed =
      '{ cloudify.interfaces.relationship_lifecycle: { establish: { inputs: { fixed_ip: 10.0.0.7 } } } }';
    project.edit(
      'blueprint.yaml',
      'target: address',
      `target: address, source_interfaces: ${fixed}`,
    );
    const { stderr } = await project.run('plan');
    expect(stderr).toContain('The floating IP of address is in use.');
    project.edit('blueprint.yaml', 'allow_reallocation: false', 'allow_reallocation: true');
    expect(await actionsOf(project)).toMatchObject({
      'floatingip_associate.vm["address"]': 'create',
    });
  });
});
