import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { describeWith } from '../support/programs.js';
import { actionsOf, config, external, node, projectOf, uuid, withInputs } from './cloud.js';
import { noAgent } from './samples.js';

/** The type, its properties, and where the API has it. */
const cases = [
  ['Flavor', config('ram: 1, vcpus: 1, disk: 1'), 'flavors'],
  [
    'Image',
    `image_url: "http://images.test/a", ${config('container_format: bare, disk_format: raw')}`,
    'images',
  ],
  ['User', '', 'users'],
  ['Group', '', 'groups'],
  ['Role', '', 'roles'],
  ['Project', '', 'projects'],
  ['Zone', config('email: dns@shop.test'), 'zones'],
  ['RecordSet', config('zone_id: shop'), 'zones/shop/recordsets'],
  [
    'SecurityGroupRule',
    config('direction: egress, security_group_id: web'),
    'security-group-rules',
  ],
  [
    'RBACPolicy',
    config('action: access_as_shared, object_type: network, object_id: a, target_tenant: b'),
    'rbac-policies',
  ],
] as const;

describeWith(['openstack'], 'an adoption from OpenStack', () => {
  it('has the provider look for each resource by the id that Cloudify kept', async () => {
    const project = await projectOf(
      cases.map(([type, properties]) => node(type, type, properties)),
    );
    const instances = cases.map(([type], index) =>
      exported(`${type}_c1`, { id: uuid(50 + index), zone_id: 'shop' }),
    );
    project.write('export.json', reply(instances));

    await project.run('adopt', 'export.json');

    const paths = cases.map(([, , path], index) => `/${path}/${uuid(50 + index)}`);
    expect(paths.filter((path) => !project.reads.some((it) => it.endsWith(path)))).toEqual([]);
  });

  it('finds what relationships and routes have made by their ends', async () => {
    const [server, volume, port, router, address] = [
      uuid(60),
      uuid(61),
      uuid(62),
      uuid(63),
      uuid(64),
    ];
    const [network, floating] = [uuid(65), '203.0.113.5'];
    const route = { destination: '10.9.0.0/16', nexthop: '10.0.0.9' };
    const project = await projectOf(
      [
        node('router', 'Router', external(`id: ${router}`)) +
          withInputs('start', `routes: [${JSON.stringify(route)}]`),
        node('address', 'FloatingIP', config('floating_network_name: public')),
        node(
          'vm',
          'Server',
          `${noAgent}, ${external(`id: ${server}`)}`,
          'server_connected_to_floating_ip address',
        ),
        node('data', 'Volume', config('size: 1'), 'volume_attached_to_server vm'),
        node('port', 'Port', config(`network_id: ${network}`), 'port_connected_to_server vm'),
      ],
      {
        networks: [{ id: network, name: 'public' }],
        routers: [{ id: router, routes: [route] }],
        floatingips: [{ id: address, floating_ip_address: floating, floating_network_id: network }],
        flavors: [{ id: '2' }],
        servers: [
          {
            id: server,
            status: 'ACTIVE',
            flavor: { id: '2' },
            addresses: { public: [{ addr: floating, version: 4, 'OS-EXT-IPS:type': 'floating' }] },
          },
        ],
        volumes: [{ id: volume, size: 1 }],
        ports: [{ id: port, network_id: network }],
        'os-volume_attachments': [{ id: volume, volumeId: volume, serverId: server }],
        'os-interface': [{ id: port, port_id: port, net_id: network }],
      },
    );
    const kept = Object.entries({ router, address, vm: server, data: volume, port });
    project.write('export.json', reply(kept.map(([name, id]) => exported(`${name}_c1`, { id }))));

    await project.must('adopt', 'export.json');

    expect(await actionsOf(project)).toEqual({});
    expect(await project.addresses()).toEqual(
      expect.arrayContaining([
        'openstack_networking_router_route_v2.router["0"]',
        'openstack_compute_floatingip_associate_v2.vm["address"]',
        'openstack_compute_volume_attach_v2.data["vm"]',
        'openstack_compute_interface_attach_v2.port["vm"]',
      ]),
    );
  });
});
