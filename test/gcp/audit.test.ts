import { join } from 'node:path';
import { expect, it } from 'vitest';
import { words } from '../../src/catalog/declare/properties.js';
import { nodes } from '../support/cloud-nodes.js';
import { Project } from '../support/project.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';
import { describeOnGoogle, node } from './google.js';
import { StandIn } from './stand-in.js';

interface Audited {
  readonly file: string;
  readonly status: string;
  readonly diagnostics: readonly { severity: string; message: string }[];
}

async function audit(project: Project, folder: string): Promise<Audited[]> {
  Object.assign(project.environment, (await StandIn.start()).environment);
  const { stdout } = await project.run('audit', folder, '--json');
  return (JSON.parse(stdout) as { blueprints: Audited[] }).blueprints;
}

const image = 'image_id: debian-cloud/debian-12';
const longRule = (source: string): string => `{ allowed: { tcp: [22] }, sources: [${source}] }`;

/** By a part of the first error that each gives. */
const mistakes = {
  'additional_settings.IPv4Range has no mapping': [
    node('a', 'Network', 'additional_settings: { IPv4Range: 10.0.0.0/8 }'),
  ],
  'create.inputs.colour has no mapping': [
    node('a', 'Network'),
    '    interfaces: { cloudify.interfaces.lifecycle: { create: { inputs: { colour: red } } } }\n',
  ],
  'delete.inputs.name has no mapping': [
    node('a', 'Network'),
    '    interfaces: { cloudify.interfaces.lifecycle: { delete: { inputs: { name: other } } } }\n',
  ],
  'client_config.colour has no mapping': [
    node('a', 'Network').replace('zone:', 'colour: red, zone:'),
  ],
  'auth is neither JSON nor a path': [
    node('a', 'Network').replace('zone:', 'auth: "{broken", zone:'),
  ],
  'auth is neither JSON nor a path.': [
    node('a', 'Network').replace('zone:', `auth: ${'eyJ0'.repeat(99)}, zone:`),
  ],
  'auth is not supported': [
    node('a', 'Network').replace('zone:', 'auth: { value: "{}", client_id: a }, zone:'),
  ],
  'A firewall rule needs sources': [
    node('a', 'SecurityGroup', 'rules: [{ allowed: { tcp: [22] } }]'),
  ],
  'A list of ports or tags has an item that is null': [
    node('a', 'FirewallRule', 'allowed: { tcp: [null] }, sources: [x]'),
  ],
  'tags has an item that is null': [
    node('a', 'FirewallRule', 'allowed: { tcp: [22] }, sources: [x], target_tags: [null]'),
  ],
  'The name and the resource_id of this node differ': [
    node('a', 'Network', 'use_external_resource: true, name: a, resource_id: b'),
  ],
  'contained_in_compute is not supported': [
    node('vm', 'Instance', image),
    '  app: { type: cloudify.nodes.Root, relationships: [{ type: cloudify.relationships.gcp.contained_in_compute, target: vm }] }\n',
  ],
  'The attribute fingerprint of': [
    node('a', 'Network'),
    'outputs: { it: { value: { get_attribute: [a, fingerprint] } } }',
  ],
  'Node type cloudify.nodes.gcp.TopicMessage is not supported': [
    node('a', 'TopicMessage', 'topic: t'),
  ],
  'An image that is uploaded': [node('a', 'Image', 'image_path: disk.tar.gz')],
  'health_check_type must be one of': [node('a', 'HealthCheck', 'health_check_type: udp')],
  'A subnetwork needs a relationship': [node('a', 'SubNetwork', 'subnet: 10.0.0.0/24')],
  'With use_external_resource, a node needs': [node('a', 'Network', 'use_external_resource: true')],
  'This node can have a relationship to only one': [
    node('a', 'Network'),
    node('b', 'Network'),
    node('vm', 'Instance', image, 'a', 'b'),
  ],
  'An instance can have only one public address': [
    node('ip', 'ExternalIP'),
    node('vm', 'Instance', `${image}, external_ip: true`, 'instance_connected_to_ip ip'),
  ],
  'Exactly one of the volumes': [node('data', 'Volume'), node('vm', 'Instance', image, 'data')],
  'This instance gets its further volumes in two ways': [
    node('boot', 'Volume', 'boot: true'),
    node('data', 'Volume'),
    node('vm', 'Instance', '', 'boot', 'data'),
    node('late', 'Volume', '', 'instance_connected_to_disk vm'),
  ],
  'The plugin task gcp_plugin.cloudify_gcp.compute.instance.add_external_ip has no mapping': [
    node('ip', 'ExternalIP'),
    node('vm', 'Instance', 'use_external_resource: true, name: old', 'instance_connected_to_ip ip'),
  ],
  'Two rules of this group come to the same name': [
    node(
      'a',
      'SecurityGroup',
      `name: ${'a'.repeat(50)}, rules: [${longRule('x')}, ${longRule('y')}]`,
    ),
  ],
};

function projectOf(bodies: readonly string[]): Project {
  const head = `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml, "plugin:cloudify-gcp-plugin"]\n`;
  return new Project(
    Object.fromEntries(bodies.map((it, index) => [`${100 + index}.yaml`, head + it])),
  );
}

sayIfAbsent("the audit of the Google Cloud plugin's examples");

describeOnGoogle('an audit of Google Cloud blueprints', () => {
  it('names what has no mapping, and what the plugin or the service would refuse', async () => {
    const found = await audit(projectOf(Object.values(mistakes).map((it) => nodes(...it))), '.');
    const firsts = new Map(found.map(({ file, diagnostics }) => [file, diagnostics[0]?.message]));
    expect(Object.keys(mistakes).map((_, index) => firsts.get(`${100 + index}.yaml`))).toEqual(
      Object.keys(mistakes).map((it) => expect.stringContaining(it)),
    );
  });

  it('finds each type ready that refers to something that exists', async () => {
    const types = words(
      'Network SubNetwork FirewallRule Address GlobalAddress DNSZone Instance InstanceGroup Volume',
      'HealthCheck BackendService RegionBackendService UrlMap TargetProxy SslCertificate',
      'ForwardingRule GlobalForwardingRule KubernetesCluster Topic project IAM.Role',
    );
    const needs: Record<string, string> = { FirewallRule: 'allowed: {}, sources: []' };
    const external = (
      type: string,
      more = needs[type] ?? '',
      name = type.replace('.', ''),
    ): string => node(name, type, `use_external_resource: true, name: old, ${more}`);
    const body = nodes(
      ...types.map((type) => external(type)),
      external('HealthCheck', 'health_check_type: tcp', 'tcp'),
      external('KubernetesNodePool', 'cluster_id: old'),
      external('Subscription', 'topic: old, ack_deadline_seconds: 0'),
    );
    expect(await audit(projectOf([body]), '.')).toMatchObject([{ status: 'ready' }]);
  });

  it.runIf(hasShared)("finds the plugin's examples ready, but for a refused type", async () => {
    const folder = join(sharedFolder, 'conformance', 'blueprints', 'cloudify-gcp-plugin');
    const found = await audit(new Project(), folder);
    expect(found.filter(({ status }) => status === 'ready')).toHaveLength(7);
    expect(found.filter(({ status }) => status !== 'ready')).toMatchObject([
      {
        file: 'examples/roles.yaml',
        status: 'unsupported',
        diagnostics: [{ message: 'Node type cloudify.nodes.gcp.PolicyBinding is not supported.' }],
      },
    ]);
  });
});
