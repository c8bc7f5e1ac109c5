import { Project, type PlanJson } from '../support/project.js';
import { startStandIn, type Holdings } from './stand-in.js';

export const password = 'typed-out-password';

export const uuid = (number: number): string =>
  `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

export const ids = { outside: uuid(1), image: uuid(2) };

const usual: Holdings = {
  networks: [{ id: ids.outside, name: 'public', 'router:external': true }],
  images: [{ id: ids.image, name: 'debian', status: 'active' }],
};

/** A relationship, such as `contained_in network` or `port_connected_to_subnet subnet`. */
function linkOf(text: string, prefix: string): string {
  const [type = '', target] = text.split(' ');
  const isPlain = ['depends_on', 'connected_to', 'contained_in'].includes(type);
  return `{ type: ${isPlain ? 'cloudify.relationships.' : prefix}${type}, target: ${target} }`;
}

function writer(types: string, relationships: string, client: string) {
  return (name: string, type: string, properties = '', ...links: string[]): string => `
  ${name}:
    type: ${types}${type}
    properties: { ${client}: *client, ${properties} }
    relationships: [${links.map((it) => linkOf(it, relationships)).join(', ')}]`;
}

export const node = writer(
  'cloudify.nodes.openstack.',
  'cloudify.relationships.openstack.',
  'client_config',
);
export const olderNode = writer(
  'cloudify.openstack.nodes.',
  'cloudify.openstack.',
  'openstack_config',
);

/** Follows a node, and gives one of its lifecycle operations inputs. */
export function withInputs(operation: string, inputs: string): string {
  return `\n    interfaces: { cloudify.interfaces.lifecycle: { ${operation}: { inputs: { ${inputs} } } } }`;
}

export const config = (text: string): string => `resource_config: { ${text} }`;

export const external = (text: string): string => `use_external_resource: true, ${config(text)}`;

/** Takes each output as `node attribute`. */
export function outputs(values: Record<string, string>): string {
  const entries = Object.entries(values).map(
    ([name, path]) => `${name}: { value: { get_attribute: [${path.replaceAll(' ', ', ')}] } }`,
  );
  return `\noutputs: { ${entries.join(', ')} }`;
}

/** A project with these nodes, whose provider knows of no address but the stand-in's. */
export async function projectOf(nodes: readonly string[], holdings: Holdings = {}) {
  const held = { ...usual, ...holdings };
  const { authUrl, logins, reads } = await startStandIn(held);
  const project = new Project({
    'blueprint.yaml': `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml, 'plugin:cloudify-openstack-plugin']
dsl_definitions:
  client: &client
    auth_url: ${authUrl}
    username: alice
    password: ${password}
    project_name: shop
    user_domain_name: Default
    project_domain_name: Default
node_templates:${nodes.join('')}\n`,
  });
  return Object.assign(project, { logins, reads, held });
}

const short = (address: string): string =>
  address.replace(/openstack_(networking_|compute_|identity_|blockstorage_)?|_v\d(?=\.)/g, '');

/** A plan lists each resource that is read beside its attributes. */
function isAttribute(reference: string, _: number, all: readonly string[]): boolean {
  return !all.some((it) => it.startsWith(`${reference}.`));
}

function referencesIn(expressions: unknown): string[] {
  if (typeof expressions !== 'object' || expressions === null) return [];
  const { references } = expressions as { references?: string[] };
  return references?.filter(isAttribute) ?? Object.values(expressions).flatMap(referencesIn);
}

/** Addresses go without the provider's prefixes and versions: `secgroup_rule.web["0"]`. */
export function readPlan(plan: PlanJson) {
  const created = plan.resource_changes.filter(({ address }) => !address.startsWith('data.'));
  return {
    values: Object.fromEntries(
      created.map(({ address, change }) => [short(address), change.after]),
    ),
    /** What each resource's attributes read of others. */
    references: Object.fromEntries(
      plan.configuration.root_module.resources.map(({ address, expressions }) => [
        short(address),
        Object.fromEntries(
          Object.entries(expressions ?? {})
            .map(([name, value]) => [name, referencesIn(value).map(short)] as const)
            .filter(([, found]) => found.length > 0),
        ),
      ]),
    ),
    outputs: Object.fromEntries(
      Object.entries(plan.planned_values.outputs ?? {}).map(([name, { value }]) => [name, value]),
    ),
  };
}

export async function planOf(nodes: readonly string[], holdings?: Holdings) {
  return readPlan(await (await projectOf(nodes, holdings)).plan());
}

/** The planned actions, by short address. */
export async function actionsOf(project: Project, ...words: string[]) {
  const actions = Object.entries(await project.actions(...words));
  return Object.fromEntries(actions.map(([address, action]) => [short(address), action]));
}
