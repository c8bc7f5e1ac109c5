import { blueprint, Project } from '../support/project.js';

export const secret = 'sw0rdfish-9431';

/** Markup for HTML, Markdown, Mermaid, DOT, GitLab and a terminal. */
export const markup =
  '</script><img src=x onerror=alert(1)> ``` @octocat [a](http://a.test) "] --> x\\N &lt; \u001b[31m\n```\n/merge\n</details>';

const lifecycle = (inputs = '{}'): string =>
  `interfaces: {cloudify.interfaces.lifecycle: {create: {implementation: ok.sh, inputs: ${inputs}}, delete: ok.sh}}`;
const tie = (type: string, target: string): string =>
  `{type: cloudify.relationships.${type}, target: ${target}}`;
const id = (keepers = '{}'): string =>
  `type: random_id, properties: {byte_length: 4, keepers: ${keepers}}`;

const analyzer = `import { defineAnalyzer } from 'topoplan/analyzer';
export default defineAnalyzer({ name: 'house', rules: {
  loss: { level: 'mandatory', check: ({ name, action }) => name === 'database' && action === 'replace' ? ${JSON.stringify(`No: ${markup}`)} : undefined },
  size: { level: 'advisory', check: ({ name }) => name === 'cache' ? 'It has no limit.' : undefined },
} });`;

const shop = (last: string): string =>
  blueprint(
    ['random', 'tls'],
    `inputs: {engine: {default: '15'}, note: {default: old}}
node_templates:
  network: {${id()}}
  machine: {type: cloudify.nodes.Root, relationships: [${tie('depends_on', 'network')}], ${lifecycle()}}
  server: {type: cloudify.nodes.WebServer, relationships: [${tie('contained_in', 'machine')}], ${lifecycle()}}
  site:
    type: cloudify.nodes.ApplicationModule
    relationships: [${tie('contained_in', 'server')}, ${tie('connected_to', 'database')}]
    ${lifecycle('{note: {get_input: note}, token: {get_secret: token}}')}
  database: {${id('{engine: {get_input: engine}}')}, relationships: [${tie('depends_on', 'network')}]}
  workers:
    {${id()}, capabilities: {scalable: {properties: {default_instances: 3}}}, relationships: [${tie('depends_on', 'database')}]}
  ${last}
outputs: {token: {value: {get_secret: token}}, note: {value: {get_input: note}}}
`,
  );

/** A deployment whose `the.plan` deletes, replaces and creates, and is denied. */
export async function smallScene(): Promise<Project> {
  const project = new Project({
    'blueprint.yaml': shop(`legacy: {${id()}}`),
    'topoplan.yaml': 'name: shop\nanalyzers: [./house.mjs]\n',
    'house.mjs': analyzer,
    'ok.sh': 'true',
    'next.json': JSON.stringify({ engine: '16', note: markup }),
  });
  project.environment['TOPOPLAN_SECRET_token'] = secret;
  await project.apply();
  const cache = `cache: {${id('{key: {get_secret: token}}')}, relationships: [${tie('depends_on', 'network')}]}`;
  project.write('blueprint.yaml', shop(cache));
  await project.run('plan', '-i', 'next.json', '--out', 'the.plan');
  return project;
}

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

/** `the.plan` has 2,002 resources: 300 nodes and a core, and 17 nodes on each of 100 clusters. */
export async function largeScene(): Promise<Project> {
  const apps = { shop: range(9), mesh: range(5), metrics: range(3) };
  const names = (app: keyof typeof apps): string[] => apps[app].map((n) => `${app}_${n}`);
  const after = (target: string): string => `relationships: [${tie('depends_on', target)}]`;
  const nodes = (last: string): string =>
    [
      `core: {${id()}}`,
      ...range(300).map((n) => `record_${n}: {${id()}, ${after('core')}}`),
      ...names('mesh').map((name) => `${name}: {${id()}, ${after('core')}}`),
      ...names('shop').map((name) => `${name}: {${id('{v: {get_input: v}}')}, ${after('mesh_1')}}`),
      ...names('metrics').map((name) => `${name}: {${id()}, ${after('shop_1')}}`),
      last,
    ].join('\n  ');
  const groups = (['shop', 'mesh', 'metrics'] as const).map(
    (app) => `${app}: {members: [${names(app).join()}]}`,
  );
  const text = (last: string): string =>
    blueprint(
      ['random'],
      `inputs: {v: {default: '1'}}\nnode_templates:\n  ${nodes(last)}\ngroups: {${groups.join()}}\n`,
    );
  const fleet = (count: number, version: string): string =>
    `clusters:\n${range(count)
      .map(
        (n) =>
          `  - {provider: acme, name: edge-${n}, labels: [edge], inputs: {v: '${n <= 30 ? version : 1}'}}\n`,
      )
      .join('')}`;
  const project = new Project({
    'blueprint.yaml': text(`legacy: {${id()}}`),
    'topoplan.yaml': 'name: fleet\nfleet: fleet.yaml\nplacement: [placement.yaml]\n',
    'fleet.yaml': fleet(40, '1'),
    'placement.yaml': Object.keys(apps)
      .map(
        (app) =>
          `spec: {app-name: ${app}, allOf: [{provider-name: acme, cluster-label-name: edge}]}\n`,
      )
      .join('---\n'),
  });
  await project.apply();
  project.write('blueprint.yaml', text(''));
  project.write('fleet.yaml', fleet(100, '2'));
  await project.must('plan', '--out', 'the.plan');
  return project;
}
