import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nodes, plannedValues, type Values } from '../support/cloud-nodes.js';
import { describeWith } from '../support/programs.js';
import { Project } from '../support/project.js';
import { loadProvider } from '../support/provider-host.js';
import { apiRoot, StandIn } from './stand-in.js';

let endpointNames: Promise<string[]> | undefined;

async function findEndpointNames({ environment }: StandIn): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'google-schema-'));
  const provider = await loadProvider('google', { folder, environment });
  const names = [...(provider.shapes.settings.fields?.keys() ?? [])];
  await provider.close();
  rmSync(folder, { recursive: true });
  return names.filter((name) => name.endsWith('_custom_endpoint'));
}

export function describeOnGoogle(name: string, suite: () => void): void {
  describeWith(['google'], name, suite);
}

export interface Google {
  readonly project: Project;
  readonly standIn: StandIn;
}

const token = { access_token: 'made-up', project: 'shop', region: 'us-east1', zone: 'us-east1-b' };

/** A project whose provider reaches nothing but a stand-in. */
export async function onGoogle(
  body: string | ((standIn: StandIn) => string),
  login: Values = token,
): Promise<Google> {
  const standIn = await StandIn.start();
  const url = `http://${standIn.host}`;
  const names = await (endpointNames ??= findEndpointNames(standIn));
  const endpoints = Object.fromEntries(names.map((name) => [name, `${url}/${apiRoot}`]));
  const project = new Project({
    'blueprint.yaml': `tosca_definitions_version: cloudify_dsl_1_5
imports:
  - cloudify/types/types.yaml
  - plugin:cloudify-gcp-plugin
  - provider:hashicorp/google: ${JSON.stringify({ ...login, ...endpoints })}
${typeof body === 'string' ? body : body(standIn)}`,
  });
  Object.assign(project.environment, standIn.environment);
  return { project, standIn };
}

export const client = 'client_config: { project: shop, zone: us-east1-b }';

/** A node's line. Each link is a target, after the name of one of the plugin's relationships or alone. */
export function node(name: string, type: string, properties = '', ...links: string[]): string {
  const relationships = links.map((link) => {
    const [target, kind] = link.split(' ').toReversed();
    return `{ type: cloudify.relationships.${kind ? `gcp.${kind}` : 'depends_on'}, target: ${target} }`;
  });
  const agent = type === 'Instance' ? ', agent_config: { install_method: none }' : '';
  return `  ${name}:
    type: cloudify.nodes.gcp.${type}
    properties: { ${client}${agent}, ${properties} }
    relationships: [${relationships.join(', ')}]
`;
}

export async function planned(...lines: string[]): Promise<Record<string, Values | null>> {
  const { project } = await onGoogle(nodes(...lines));
  return plannedValues(await project.plan());
}
