import { generateKeyPairSync } from 'node:crypto';
import { plannedValues, type Values } from '../support/cloud-nodes.js';
import { describeWith } from '../support/programs.js';
import { Project, type PlanJson } from '../support/project.js';
import { StandIn, subscription, tenant } from './stand-in.js';

export function describeOnAzure(name: string, suite: () => void): void {
  describeWith(['azurerm'], name, suite);
}

export const head = `tosca_definitions_version: cloudify_dsl_1_5
imports:
  - cloudify/types/types.yaml
  - plugin:cloudify-azure-plugin
`;

export const account = { subscription_id: subscription, tenant_id: tenant, client_id: tenant };
const login = { ...account, client_secret: 'made-up' };

/** A project whose provider reaches nothing but a stand-in. */
export async function onAzure(
  body: string,
  credentials: Values = login,
): Promise<{ project: Project; standIn: StandIn }> {
  const project = new Project({ '.tls/empty': '' });
  const standIn = await StandIn.start(project.path('.tls'));
  const settings = {
    ...credentials,
    metadata_host: standIn.host,
    use_cli: false,
    use_msi: false,
    use_oidc: false,
    resource_provider_registrations: 'none',
  };
  const provider = `  - provider:hashicorp/azurerm: ${JSON.stringify(settings)}\n`;
  project.write('blueprint.yaml', head + provider + body);
  Object.assign(project.environment, standIn.environment);
  return { project, standIn };
}

/** A node's lines. Each link is the name of one of the plugin's relationships, and a target. */
export function node(name: string, type: string, properties = '', ...links: string[]): string {
  const relationships = links.map((link) => {
    const [kind, target] = link.split(' ');
    return `{ type: cloudify.relationships.azure.${kind}, target: ${target} }`;
  });
  const agent = type.endsWith('VirtualMachine') ? 'agent_config: { install_method: none }, ' : '';
  return `  ${name}:
    type: ${type.startsWith('cloudify.') ? type : `cloudify.nodes.azure.${type}`}
    properties: { ${agent}${properties} }
    relationships: [${relationships.join(', ')}]
`;
}

/** The same for a node that has a location, and is in `group`. */
export function grouped(name: string, type: string, properties = '', ...links: string[]): string {
  const located = `location: westeurope, ${properties}`;
  return node(name, type, located, 'contained_in_resource_group group', ...links);
}

export const group = node('group', 'ResourceGroup', 'name: shop, location: westeurope');

export const existingGroup = node(
  'group',
  'ResourceGroup',
  'name: shop, use_external_resource: true',
);

export const network = [
  grouped(
    'network',
    'network.VirtualNetwork',
    'name: main, resource_config: { addressSpace: { addressPrefixes: [10.1.0.0/16] } }',
  ),
  node(
    'subnet',
    'network.Subnet',
    'name: inner, resource_config: { addressPrefix: 10.1.0.0/24 }',
    'contained_in_virtual_network network',
  ),
].join('');

export function ipConfiguration(name: string, ...links: string[]): string {
  const config = 'resource_config: { privateIPAllocationMethod: Dynamic }';
  return node(
    name,
    'network.IPConfiguration',
    config,
    'ip_configuration_connected_to_subnet subnet',
    ...links,
  );
}

export const card =
  ipConfiguration('inside') +
  grouped('card', 'network.NetworkInterfaceCard', '', 'nic_connected_to_ip_configuration inside');

export const password = 'Typed-pa55word';

/** A machine's `resource_config`. */
export function machine(osProfile = '', storageProfile = '', rest = ''): string {
  return `resource_config: { hardwareProfile: { vmSize: Standard_B1s },
      storageProfile: { imageReference: { publisher: Debian, offer: debian-12, sku: '12', version: latest }, ${storageProfile} },
      osProfile: { adminUsername: keeper, adminPassword: ${password}, ${osProfile} }, ${rest} }`;
}

export function newPublicKey(): string {
  const { x = '' } = generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' });
  const blob = Buffer.concat([
    Buffer.from('\0\0\0\vssh-ed25519\0\0\0 '),
    Buffer.from(x, 'base64url'),
  ]);
  return `ssh-ed25519 ${blob.toString('base64')}`;
}

/** What each resource is to be, by its address without `azurerm_`. */
export function valuesIn(plan: PlanJson): Record<string, Values | null> {
  return plannedValues(plan, 'azurerm_');
}

/** The attributes of other resources that one of a resource's arguments reads. */
export function readBy(plan: PlanJson, address: string, argument: string): string[] {
  const { resources } = plan.configuration.root_module;
  const found = resources.find((it) => it.address === `azurerm_${address}`)?.expressions as Values;
  const text = JSON.stringify(found[argument]);
  return [...new Set(text.match(/(?<=azurerm_)\w+\.\w+\.\w+/g))];
}
