import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { external, node, olderNode, outputs, projectOf, uuid, withInputs } from './cloud.js';
import { noAgent } from './samples.js';

const server = (properties: string, ...links: string[]): string =>
  node('vm', 'Server', `${noAgent}, ${properties}`, ...links);
const bootable = 'image: debian, flavor: "2"';
const networks = [node('a', 'Network'), node('b', 'Network')];

/** By the error that each gives. */
const mistakes = {
  'Node type cloudify.nodes.openstack.VolumeType is not supported': [node('a', 'VolumeType')],
  'resource_config.kwargs.colour has no mapping': [
    node('a', 'Network', 'resource_config: { kwargs: { colour: red } }'),
  ],
  'create.inputs.colour has no mapping': [
    node('a', 'Network') + withInputs('create', 'colour: red'),
  ],
  'openstack_config.nova_url has no mapping': [
    olderNode('a', 'Network').replace('*client', '{ nova_url: nova }'),
  ],
  'resource_config.description has no mapping': [
    node('a', 'Role', 'resource_config: { description: Reads }'),
  ],
  'create_if_missing is not supported': [
    node('a', 'Network', `create_if_missing: true, ${external('name: a')}`),
  ],
  'a node needs an id or a name': [node('a', 'Network', 'use_external_resource: true')],
  'cannot find a server by name': [server(external('name: old'))],
  'cannot find a floating IP by its id': [node('a', 'FloatingIP', external(`id: ${uuid(5)}`))],
  'The attribute public_ip_address of': [
    server(external(`id: ${uuid(5)}`)),
    outputs({ it: 'vm public_ip_address' }),
  ],
  'The attribute password of': [
    server(`${bootable}, use_password: true`),
    outputs({ it: 'vm password' }),
  ],
  'allowed_address_pairs is not supported': [
    node('a', 'Port', external('name: a, allowed_address_pairs: [{ ip_address: 10.0.0.9 }]')),
  ],
  'port_range_min is not supported': [
    node(
      'a',
      'SecurityGroup',
      'security_group_rules: [{ direction: ingress, protocol: icmp, port_range_min: 0 }]',
    ),
  ],
  'quota is not supported': [node('a', 'Project', 'quota: { compute: { cores: 4 } }')],
  'cannot make an image that has no data': [node('a', 'Image')],
  'has no network to come from': [node('a', 'FloatingIP')],
  'This node can take one Network': [
    ...networks,
    node('c', 'Subnet', '', 'contained_in a', 'depends_on b'),
  ],
  'This server has nothing to boot from': [server('flavor: "2"')],
  'cannot make a server that is on no network': [
    server(bootable).replace('*client', '{ kwargs: { compute_api_version: "2.37" } }'),
  ],
  'cannot also have ports with other groups': [
    ...networks,
    node('web', 'SecurityGroup'),
    node('admin', 'SecurityGroup'),
    node('port', 'Port', '', 'contained_in b', 'connected_to admin'),
    server(bootable, 'connected_to a', 'connected_to port', 'connected_to web'),
  ],
};

interface Audit {
  readonly blueprints: readonly { file: string; diagnostics: readonly { message: string }[] }[];
}

describeWith(['openstack'], 'an OpenStack blueprint', () => {
  it('is refused for what has no mapping, or would have another effect', async () => {
    const project = await projectOf([]);
    const head = project.read('blueprint.yaml').trimEnd();
    const cases = Object.entries(mistakes);
    project.remove('blueprint.yaml');
    for (const [index, [, nodes]] of cases.entries())
      project.write(`${index}.yaml`, head + nodes.join(''));

    const { blueprints } = JSON.parse((await project.run('audit', '.', '--json')).stdout) as Audit;

    const firsts = new Map(
      blueprints.map(({ file, diagnostics }) => [file, diagnostics[0]?.message]),
    );
    expect(cases.map((_, index) => firsts.get(`${index}.yaml`))).toEqual(
      cases.map(([message]) => expect.stringContaining(message)),
    );
  });

  it('is warned of the older settings that have no effect', async () => {
    const project = await projectOf([
      olderNode('key', 'KeyPair', 'private_key_path: key.pem'),
      olderNode('vm', 'Server', `${noAgent}, ${bootable}, management_network_name: admin`),
    ]);
    const { code, stderr } = await project.run('plan');
    expect(code).toBe(0);
    expect(stderr).toContain('private_key_path has no effect.');
    expect(stderr).toContain('management_network_name has no effect.');
  });
});
