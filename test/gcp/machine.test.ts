import { expect, it } from 'vitest';
import { nodes, plannedValues } from '../support/cloud-nodes.js';
import type { PlanJson } from '../support/project.js';
import { describeOnGoogle, node, onGoogle, planned } from './google.js';

const image = 'image_id: debian-cloud/debian-12';
const scope = (name: string): string => `https://www.googleapis.com/auth/${name}`;

function expressionsOf(plan: PlanJson, address: string): unknown {
  return plan.configuration.root_module.resources.find((it) => it.address === address)?.expressions;
}

function reading(attribute: string): unknown {
  return { references: expect.arrayContaining([attribute]) };
}

describeOnGoogle('a virtual machine', () => {
  it('is planned with its network, firewall rule and public address', async () => {
    const { project } = await onGoogle(
      nodes(
        node('network', 'Network', 'name: Shop_Net, auto_subnets: false'),
        node(
          'subnet',
          'SubNetwork',
          'region: us-east1, subnet: 10.1.0.0/24',
          'contained_in_network network',
        ),
        node(
          'firewall',
          'FirewallRule',
          'allowed: { tcp: [22, 80-90], icmp: [] }, sources: [192.0.2.0/24, bastion], target_tags: [web]',
          'network',
        ),
        node('address', 'Address', 'name: front'),
        node(
          'vm',
          'Instance',
          `name: web_1, ${image}, tags: [web], use_public_ip: true, startup_script: echo hello`,
          'subnet',
          'instance_connected_to_ip address',
        ),
        'outputs: { ip: { value: { get_attribute: [vm, ip] } } }',
      ),
    );
    const plan = await project.plan();

    expect(plannedValues(plan)).toEqual({
      'google_compute_network.network': expect.objectContaining({
        name: 'shop-net',
        auto_create_subnetworks: false,
        description: 'Cloudify generated network',
      }),
      'google_compute_subnetwork.subnet': expect.objectContaining({
        name: expect.stringMatching(/^subnet-\w{6}$/),
        region: 'us-east1',
        ip_cidr_range: '10.1.0.0/24',
      }),
      'google_compute_firewall.firewall': expect.objectContaining({
        allow: expect.arrayContaining([
          { protocol: 'tcp', ports: ['22', '80-90'] },
          { protocol: 'icmp', ports: [] },
        ]),
        source_ranges: ['192.0.2.0/24'],
        source_tags: ['bastion'],
        target_tags: ['web'],
      }),
      'google_compute_address.address': expect.objectContaining({
        name: 'front',
        region: 'us-east1',
        address_type: 'EXTERNAL',
      }),
      'google_compute_instance.vm': expect.anything(),
    });
    expect(plannedValues(plan)['google_compute_instance.vm']).toMatchObject({
      name: 'web-1',
      zone: 'us-east1-b',
      machine_type: 'n1-standard-1',
      tags: ['web', 'web-1'],
      metadata: { bucket: 'shop', sshKeys: '', 'startup-script': 'echo hello' },
      boot_disk: [{ auto_delete: true, initialize_params: [{ image: 'debian-cloud/debian-12' }] }],
      service_account: [{ scopes: [scope('devstorage.read_write'), scope('logging.write')] }],
    });
    expect(JSON.stringify(plan)).not.toContain('goog-terraform-provisioned');

    const network = reading('google_compute_network.network.self_link');
    expect(expressionsOf(plan, 'google_compute_subnetwork.subnet')).toMatchObject({ network });
    expect(expressionsOf(plan, 'google_compute_firewall.firewall')).toMatchObject({ network });
    expect(expressionsOf(plan, 'google_compute_instance.vm')).toMatchObject({
      network_interface: [
        {
          subnetwork: reading('google_compute_subnetwork.subnet.self_link'),
          access_config: [{ nat_ip: reading('google_compute_address.address.address') }],
        },
      ],
    });
    const publicAddress = 'google_compute_instance.vm.network_interface[0].access_config[0].nat_ip';
    expect(plan.configuration.root_module).toMatchObject({
      outputs: { ip: { expression: reading(publicAddress) } },
    });
  });

  it('warns of the settings that the plugin never sends', async () => {
    const settings = 'additional_settings: { networkInterfaces: [{ network: other }] }';
    const { project } = await onGoogle(
      nodes(
        node(
          'vm',
          'Instance',
          `${image}, resource_id: web, block_project_ssh_keys: true, ${settings}`,
        ),
      ),
    );
    const { stdout, stderr } = await project.run('plan');
    expect(stdout).toContain('network: "default"');
    expect(stderr).toContain('additional_settings.networkInterfaces has no effect');
    expect(stderr).toContain('resource_id has no effect');
    expect(stderr).toContain('block_project_ssh_keys has no effect');
  });

  it('takes in its disks, keys, groups and addresses', async () => {
    const rules = '[{ allowed: { tcp: [22] }, sources: [10.0.0.0/8] }]';
    const spot =
      'scheduling: { provisioningModel: SPOT }, metadata: { items: [{ key: role, value: db }] }';
    const values = await planned(
      node('boot', 'Volume', 'name: boot, image: debian-cloud/debian-12, boot: true'),
      node(
        'data',
        'Volume',
        'name: data, size: 50, additional_settings: { type: zones/us-east1-b/diskTypes/pd-ssd }',
      ),
      node('group', 'SecurityGroup', `name: ssh, rules: ${rules}`),
      node('pool', 'InstanceGroup', 'name: pool'),
      node('fixed', 'ExternalIP', 'use_external_resource: true, ip_address: 192.0.2.7'),
      node(
        'db',
        'Instance',
        `name: db, zone: us-east1-c, additional_settings: { ${spot} }`,
        'data',
        'boot',
        'instance_connected_to_security_group group',
        'instance_connected_to_instance_group pool',
        'instance_connected_to_ip fixed',
      ),
      node('key', 'KeyPair', 'user: ada, private_key_path: key.pem'),
      node('web', 'Instance', `${image}, external_ip: true`, 'instance_connected_to_keypair key'),
      node('late', 'Volume', 'name: late', 'instance_connected_to_disk web'),
    );

    expect(values).toMatchObject({
      'google_compute_disk.data': { size: 50, type: 'pd-ssd', zone: 'us-east1-b' },
      'google_compute_firewall.group["0"]': {
        name: 'ctx-sg-ssh-from-100008-to-tcp22',
        network: 'default',
        target_tags: ['ctx-sg-ssh'],
      },
      'google_compute_instance.db': {
        zone: 'us-east1-c',
        tags: ['ctx-sg-ssh', 'db'],
        boot_disk: [{ device_name: 'boot', auto_delete: false }],
        attached_disk: [{ device_name: 'data' }],
        network_interface: [{ network: 'default', access_config: [{ nat_ip: '192.0.2.7' }] }],
        scheduling: [{ preemptible: true, automatic_restart: false }],
        metadata: { role: 'db' },
      },
      'google_compute_instance_group_membership.db["pool"]': { instance_group: 'pool' },
      'google_compute_instance.web': { network_interface: [{ access_config: [{}] }] },
      'google_compute_attached_disk.late["web"]': { device_name: 'late' },
      'topoplan_key.key': { algorithm: 'RSA', bits: 2048 },
      'topoplan_file.key': { path: 'key.pem' },
    });
  });
});
