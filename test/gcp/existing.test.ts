import { expect, it } from 'vitest';
import { nodes, plannedValues } from '../support/cloud-nodes.js';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnGoogle, node, onGoogle } from './google.js';
import { selfLinkOf } from './stand-in.js';

const external = 'use_external_resource: true';
const global = 'projects/shop/global';
const zone = 'projects/shop/zones/us-east1-b';
const region = 'projects/shop/regions/us-east1';
const network = selfLinkOf(`${global}/networks/main`);

describeOnGoogle('what exists', () => {
  it('is looked up, and never made', async () => {
    const outputs = Object.entries({
      ip: 'old, ip',
      endpoint: 'gke, endpoint',
      authority: 'gke, masterAuth, clusterCaCertificate',
      map: 'map, selfLink',
    }).map(([name, path]) => `  ${name}: { value: { get_attribute: [${path}] } }\n`);
    const { project, standIn } = await onGoogle(
      nodes(
        node(
          'subnet',
          'SubNetwork',
          `${external}, resource_id: inner, region: us-east1, subnet: ignored`,
        ),
        node('address', 'Address', `${external}, name: front`),
        node('image', 'Image', `${external}, family: base`),
        node('key', 'KeyPair', `${external}, user: ada, public_key_path: key.pub`),
        node('old', 'Instance', `${external}, name: Old_One`),
        node('gke', 'KubernetesCluster', `${external}, name: gke`),
        node('map', 'UrlMap', `${external}, name: paths`),
        node(
          'vm',
          'Instance',
          'image_id: { get_attribute: [image, selfLink] }, startup_script: { type: file, script: boot.sh }',
          'subnet',
          'image',
          'instance_connected_to_ip address',
          'instance_connected_to_keypair key',
        ),
        `outputs:\n${outputs.join('')}`,
      ),
    );
    project.write('key.pub', 'ssh-ed25519 AAAA remark\n');
    project.write('boot.sh', 'echo up\n');
    const image = selfLinkOf(`${global}/images/base-7`);
    standIn.put(`${region}/subnetworks/inner`, { network });
    standIn.put(`${region}/addresses/front`, { address: '192.0.2.7' });
    standIn.put(`${global}/images/family/base`, { name: 'base-7', selfLink: image });
    standIn.put(`${zone}/instances/old-one`, {
      networkInterfaces: [{ network, networkIP: '10.0.0.2' }],
      metadata: {},
      scheduling: {},
    });
    standIn.put('projects/shop/locations/us-east1-b/clusters/gke', {
      endpoint: '192.0.2.8',
      masterAuth: { clusterCaCertificate: 'Q0E=' },
      legacyAbac: {},
      networkConfig: {},
    });

    const plan = await project.plan();

    const changed = plan.resource_changes.filter(({ change }) => change.actions.includes('create'));
    expect(changed.map(({ address }) => address)).toEqual(['google_compute_instance.vm']);
    expect(plannedValues(plan)['google_compute_instance.vm']).toMatchObject({
      boot_disk: [{ initialize_params: [{ image }] }],
      metadata: { sshKeys: 'ada:ssh-ed25519 AAAA ada', 'startup-script': 'echo up\n' },
      network_interface: [{ network, access_config: [{ nat_ip: '192.0.2.7' }] }],
    });
    expect(plan.planned_values.outputs).toMatchObject({
      ip: { value: '10.0.0.2' },
      endpoint: { value: '192.0.2.8' },
      authority: { value: 'Q0E=' },
      map: { value: selfLinkOf(`${global}/urlMaps/paths`) },
    });
  });

  it('is adopted by the ids that Cloudify kept, with nothing to replace', async () => {
    const rule = 'allowed: { tcp: [22] }, sources: [10.0.0.0/8]';
    const { project, standIn } = await onGoogle(
      nodes(
        node('network', 'Network', 'name: main, auto_subnets: false'),
        node('firewall', 'FirewallRule', rule, 'network'),
        node('group', 'SecurityGroup', `rules: [{ ${rule} }]`, 'network'),
        node('boot', 'Volume', 'boot: true'),
        node('vm', 'Instance', 'external_ip: true', 'network', 'boot'),
        '    interfaces: { cloudify.interfaces.lifecycle: { create: { implementation: key.sh, executor: central_deployment_agent } } }\n',
        node('late', 'Volume', '', 'instance_connected_to_disk vm'),
      ),
    );
    project.write('key.sh', 'exit 1');
    const key = 'bob:ssh-ed25519 AAAA bob';
    const made = (path: string, body: Record<string, unknown>) => {
      standIn.put(path, body);
      return standIn.objects.get(path);
    };
    const firewall = {
      network,
      priority: 1000,
      allowed: [{ IPProtocol: 'tcp', ports: ['22'] }],
      sourceRanges: ['10.0.0.0/8'],
    };
    const disk = { description: 'Cloudify generated disk', sizeGb: '10', type: 'pd-standard' };
    const attached = (name: string) => ({
      source: selfLinkOf(`${zone}/disks/${name}`),
      deviceName: name,
      mode: 'READ_WRITE',
    });
    made(`${global}/firewalls/firewall-c1`, {
      ...firewall,
      description: 'Cloudify generated FirewallRule',
    });
    made(`${global}/firewalls/ctx-sg-group-c1-from-100008-to-tcp22`, {
      ...firewall,
      description: 'Cloudify generated SG part',
      targetTags: ['ctx-sg-group-c1'],
    });
    const kept = {
      network: made(`${global}/networks/main`, {
        description: 'Cloudify generated network',
        autoCreateSubnetworks: false,
        networkFirewallPolicyEnforcementOrder: 'AFTER_CLASSIC_FIREWALL',
      }),
      firewall: { name: 'firewall-c1', resource_id: 'firewall-c1' },
      group: { name: 'ctx-sg-group-c1' },
      boot: made(`${zone}/disks/boot-c1`, disk),
      late: made(`${zone}/disks/late-c1`, disk),
      vm: made(`${zone}/instances/vm-c1`, {
        description: 'Cloudify generated instance',
        machineType: `${zone}/machineTypes/n1-standard-1`,
        tags: { items: ['vm-c1'] },
        metadata: {
          items: [
            { key: 'bucket', value: 'shop' },
            { key: 'sshKeys', value: key },
          ],
        },
        disks: [{ ...attached('boot-c1'), boot: true }, attached('late-c1')],
        networkInterfaces: [{ network, accessConfigs: [{ natIP: '192.0.2.7' }] }],
        serviceAccounts: [
          {
            scopes: ['devstorage.read_write', 'logging.write'].map(
              (it) => `https://www.googleapis.com/auth/${it}`,
            ),
          },
        ],
        scheduling: {},
        ssh_keys: [key],
      }),
    };
    const instances = Object.entries(kept).map(([name, it]) => exported(`${name}_c1`, it));
    project.write('export.json', reply(instances));

    const { stderr } = await project.run('adopt', 'export.json');

    expect((await project.addresses()).filter((it) => it.startsWith('google_'))).toHaveLength(7);
    expect(stderr).toContain('The next plan is empty.');
  });
});
