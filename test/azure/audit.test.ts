import { join } from 'node:path';
import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import { Project } from '../support/project.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';
import { card, describeOnAzure, group, grouped, head, machine, network, node } from './azure.js';

interface Audited {
  readonly file: string;
  readonly status: string;
  readonly diagnostics: readonly { severity: string; code: string; message: string }[];
}

async function errorsIn(project: Project, folder: string) {
  const { stdout } = await project.run('audit', folder, '--json');
  const { blueprints } = JSON.parse(stdout) as { blueprints: Audited[] };
  return blueprints.map(({ file, status, diagnostics }) => ({
    file,
    status,
    errors: diagnostics.filter(({ severity }) => severity === 'error').map((it) => it.message),
  }));
}

const wall = (properties: string): string =>
  grouped('a', 'network.NetworkSecurityGroup', properties);
const vm = (config: string): string =>
  network + card + grouped('a', 'compute.VirtualMachine', config, 'connected_to_nic card');
const deployment = (properties: string): string =>
  node('a', 'cloudify.azure.Deployment', `name: a, location: westeurope, ${properties}`);

/** By a part of the one error that each gives. */
const mistakes = {
  'use_if_exists is not supported': wall('use_if_exists: true'),
  'create_if_missing is not supported': wall(
    'name: a, use_external_resource: true, create_if_missing: true',
  ),
  'With use_external_resource, a node needs a name': wall('use_external_resource: true'),
  'client_config.username is not supported': wall('client_config: { username: a, password: b }'),
  'azure_config.endpoint_verify is not supported': wall(
    'azure_config: { client_id: a, endpoint_verify: false }',
  ),
  'resource_config.securityRules.colour has no mapping': wall(
    'resource_config: { securityRules: [{ name: a, colour: red }] }',
  ),
  'The attribute etag of': `${wall('')}outputs: { it: { value: { get_attribute: [a, etag] } } }`,
  'This node needs resource_group_name': node('a', 'network.RouteTable', 'location: westeurope'),
  'needs a relationship cloudify.relationships.azure.nic_connected_to_ip': grouped(
    'a',
    'network.NetworkInterfaceCard',
  ),
  'The target of this relationship must be a': grouped(
    'a',
    'network.NetworkInterfaceCard',
    '',
    'nic_connected_to_ip_configuration group',
  ),
  'publicIPAllocationMethod is not supported': grouped(
    'a',
    'network.PublicIPAddress',
    'resource_config: { publicIPAllocationMethod: Sometimes }',
  ),
  'osDisk.vhd is not supported': vm(machine('', 'osDisk: { vhd: { uri: a } }')),
  'storageProfile.dataDisks is not supported': vm(machine('', 'dataDisks: [{ diskSizeGB: 4 }]')),
  'osProfile.secrets has no mapping': vm(machine('secrets: [a]')),
  'A DataDisk that outlasts its node': grouped(
    'a',
    'storage.DataDisk',
    'resource_config: { size: 4 }',
  ),
  'An ARM template must be a map': deployment('template: broken'),
  'There is no file absent.json': deployment('template_file: absent.json'),
  'template is not supported': deployment(
    'use_external_resource: true, template: { resources: [a] }',
  ),
  'compute.ContainerService is not supported': node(
    'a',
    'compute.ContainerService',
    'name: a, resource_group: shop, container_service_config: a',
  ),
  'PublishingUser is not supported': node('a', 'PublishingUser', 'user_details: {}'),
};

sayIfAbsent("the audit of the Azure plugin's examples");

describeOnAzure('an audit of Azure blueprints', () => {
  it('names what has no mapping, and what is refused', async () => {
    const files = Object.values(mistakes).map(
      (it, index) => [`${100 + index}.yaml`, head + nodes(group, it)] as const,
    );
    const found = await errorsIn(new Project(Object.fromEntries(files)), '.');
    expect(found.map(({ errors }) => errors)).toEqual(
      Object.keys(mistakes).map((it) => [expect.stringContaining(it)]),
    );
  });

  it('finds types ready where they refer to something that exists', async () => {
    const external = (type: string, more = ''): string =>
      node(type.replaceAll('.', ''), type, `name: old, use_external_resource: true, ${more}`);
    const balanced =
      'load_balancer_name: old, resource_config: { frontendPort: 1, backendPort: 1 }';
    const parts = {
      'network.Subnet': 'virtual_network_name: old',
      'network.Route':
        'route_table_name: old, resource_config: { addressPrefix: a, nextHopType: None }',
      'network.LoadBalancer.BackendAddressPool': 'load_balancer_name: old',
      'network.LoadBalancer.Rule': balanced,
      'network.LoadBalancer.IncomingNATRule': balanced,
      'compute.VirtualMachineExtension': 'virtual_machine_name: old',
    };
    const inGroup = 'resource_group_name: shop';
    const body = nodes(
      ...['VirtualNetwork', 'RouteTable'].map((it) => external(`network.${it}`, inGroup)),
      ...Object.entries(parts).map(([type, more]) => external(type, `${inGroup}, ${more}`)),
      external('Plan', 'resource_group: shop, plan_details: {}'),
      external('WebApp', "resource_group: shop, app_config: ''"),
      external('storage.StorageAccount', `${inGroup}, resource_config: {}`),
      external('compute.VirtualMachine', `${inGroup}, ${machine()}`),
      external('cloudify.azure.Deployment', `${inGroup}, location: westeurope`),
    );
    expect(await errorsIn(new Project({ 'a.yaml': head + body }), '.')).toEqual([
      { file: 'a.yaml', status: 'ready', errors: [] },
    ]);
  });

  it.runIf(hasShared)("finds the plugin's examples ready, but for a refused type", async () => {
    const folder = join(sharedFolder, 'conformance', 'blueprints', 'cloudify-azure-plugin');
    const found = await errorsIn(new Project(), folder);
    const refusal = 'Node type cloudify.nodes.azure.CustomTypes is not supported.';
    const others = found.filter(({ status }) => status !== 'ready');

    expect(found.length).toBeGreaterThan(others.length);
    expect(others.map(({ status, errors }) => [status, ...new Set(errors)])).toEqual(
      others.map(() => ['unsupported', refusal]),
    );
  });
});
