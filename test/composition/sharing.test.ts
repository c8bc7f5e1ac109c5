import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project, until } from '../support/project.js';
import { component, logScript, named, refused, scripted } from './projects.js';

const network = blueprint(
  [],
  `inputs: { zone: { default: north }, token: { hidden: true, default: hunter-two } }
node_templates:
  part: ${component('named', 'id: part')}
capabilities:
  zone: { value: { name: { get_input: zone } } }
  token: { value: { get_input: token } }
outputs:
  users: { value: { get_consumers: ids } }
`,
);

/** Two projects with one store. The first has applied the deployment `net`. */
async function pair(body: string, files: Record<string, string> = {}): Promise<[Project, Project]> {
  const theirs = new Project({ 'blueprint.yaml': network, 'named/blueprint.yaml': named });
  const ours = new Project({
    'blueprint.yaml': blueprint([], body),
    'log.sh': logScript,
    ...files,
  });
  ours.environment['TOPOPLAN_STATE'] = theirs.path('.topoplan');
  await theirs.apply('-d', 'net');
  return [theirs, ours];
}

const reader = (note: string): string =>
  `node_templates: { job: ${scripted('create delete', note)} }\n`;

describeWith(['random'], 'deployments in one store', () => {
  it('read each other by every means, and keep a sensitive capability secret', async () => {
    const external = (type: string, config: string): string =>
      `{ type: cloudify.nodes.${type}, properties: { resource_config: { ${config} } } }`;
    const proxied =
      'blueprint: { external_resource: true }, deployment: { id: part, external_resource: true';
    const [theirs, ours] = await pair(
      `  - plugin:cloudify-utilities-plugin
labels: { tier: { values: [web] } }
node_templates:
  shared: ${external('SharedResource', 'deployment: { id: net }')}
  part: ${external('Component', 'deployment: { id: part, external_resource: true }')}
  proxy: ${external('DeploymentProxy', `${proxied}, outputs: { seed: renamed } }`)}
  nodes: ${external('NodeInstanceProxy', `${proxied} }, node_instance: { node: { id: id } }`)}
outputs:
  plain:
    value:
      - { get_attribute: [shared, capabilities, zone, name] }
      - { get_environment_capability: [zone, name] }
      - { get_attribute: [proxy, deployment, outputs, renamed] }
      - { get_label: tier }
  name: { value: { get_attribute: [part, capabilities, name] } }
  nodes: { value: { get_attribute: [nodes, NodeInstanceProxy] } }
  token: { value: { get_capability: [net, token] } }
`,
      {
        'topoplan.yaml':
          'deployments: { default: { labels: { csys-obj-parent: net, tier: gold } } }\n',
      },
    );
    const shown = await ours.must('plan', '--json', '--out', 'saved');
    await ours.must('apply', 'saved');
    expect(shown + ours.read('saved') + theirs.storedText()).not.toContain('hunter');
    const outputs = await ours.json<Record<string, { value: object }>>(
      'output',
      '--show-sensitive',
    );
    expect(outputs).toMatchObject({
      plain: { value: ['north', 'north', 'plain', ['gold', 'web']] },
      name: { value: expect.stringMatching(/^plain\w{8}$/) as string },
      token: { value: 'hunter-two', sensitive: true },
    });
    expect(Object.entries(outputs['nodes']?.value ?? {})).toMatchObject([
      [expect.stringMatching(/^id_\w{6}$/), { hex: outputs['name']?.value }],
    ]);
    expect((await theirs.plan('-d', 'net')).planned_values.outputs['users']?.value).toEqual([
      'default',
    ]);
  });

  it('do not show a runtime property that a relationship has deleted', async () => {
    const config = `blueprint: { external_resource: true }, deployment: { id: linked, external_resource: true }, node_instance: { node: { id: db } }`;
    const [theirs, ours] = await pair(`  - plugin:cloudify-utilities-plugin
node_templates:
  nodes: { type: cloudify.nodes.NodeInstanceProxy, properties: { resource_config: { ${config} } } }
outputs: { nodes: { value: { get_attribute: [nodes, NodeInstanceProxy] } } }
`);
    const linked = `node_templates:
  db: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: db.sh } } }
  web:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.depends_on
        target: db
        source_interfaces: { cloudify.interfaces.relationship_lifecycle: { establish: link.sh } }
`;
    theirs.write('linked.yaml', blueprint([], linked));
    theirs.write('db.sh', 'for key in url ticket; do ctx instance runtime_properties $key x; done');
    theirs.write('link.sh', 'ctx target instance runtime_properties pop ticket');
    await theirs.apply('linked.yaml', '-d', 'linked');
    await ours.apply();
    const { nodes } = await ours.json<{ nodes: { value: object } }>('output');
    expect(Object.values(nodes.value)).toEqual([{ url: 'x' }]);
  });

  it('plan a changed capability in its readers, whose saved plans go stale', async () => {
    const [theirs, ours] = await pair(reader('{ get_capability: [net, zone, name] }'));
    await ours.apply();
    await ours.must('plan', '--out', 'saved');
    await theirs.apply('-d', 'net', '-i', 'zone=south');
    expect(await refused(ours, 6, 'apply', 'saved')).toContain(
      'capabilities.zone of the deployment "net" has changed',
    );
    await ours.apply();
    expect(ours.takeLines('log')).toEqual([
      'default job create north',
      'default job delete north',
      'default job create south',
    ]);

    expect(await refused(theirs, 1, 'destroy', '-d', 'net', '--yes')).toContain(
      'The deployment "net" cannot be destroyed, as it is used by "default".',
    );
    await theirs.must('destroy', '-d', 'net', '--yes', '--force');
    expect(await refused(ours, 1, 'plan')).toContain('The store has no deployment "net".');
    await ours.must('destroy', '--yes');
    expect(ours.takeLines('log')).toEqual(['default job delete south']);
  });

  it('keep a Component that is used, from a first step that fails until its user is destroyed', async () => {
    const [theirs, ours] = await pair(reader('{ get_capability: [part, name] }'), {
      'log.sh': 'exit 1\n',
    });
    await refused(ours, 1, 'apply', '--yes');
    theirs.write(
      'blueprint.yaml',
      blueprint([], 'node_templates: { none: { type: cloudify.nodes.Root } }\n'),
    );
    const message = 'The Component "part" cannot be destroyed, as it is used by "default".';
    expect(await refused(theirs, 0, 'plan', '-d', 'net')).toContain(message);
    expect(await refused(theirs, 1, 'apply', '-d', 'net', '--yes')).toContain(message);
    ours.write('log.sh', 'true\n');
    await ours.run('destroy', '--yes');
    await ours.must('destroy', '--yes');
    await theirs.apply('-d', 'net');
  });

  it('take no new user while one is being destroyed', async () => {
    const [theirs, ours] = await pair(reader('{ get_capability: [net, zone, name] }'));
    theirs.write('log.sh', 'touch begun; until [ -e go ]; do sleep 0.05; done\n');
    theirs.edit(
      'blueprint.yaml',
      'node_templates:\n',
      `node_templates:\n  slow: ${scripted('delete')}\n`,
    );
    await theirs.apply('-d', 'net');
    const destroying = finished(theirs.start('destroy', '-d', 'net', '--yes'));
    await until(() => theirs.has('begun'));
    const result = await ours.run('apply', '--yes');
    theirs.write('go', '');
    expect([result.code, (await destroying).code, ours.has('log')]).toEqual([3, 0, false]);
    await theirs.apply('-d', 'net');
    await theirs.must('destroy', '-d', 'net', '--yes');
  });

  it('refuse what needs a manager, and name what is missing', async () => {
    const linked = (workflow: string): string => {
      const run = `{ inputs: { workflow_id: "${workflow}" } }`;
      return `{ type: cloudify.nodes.Root, relationships: [{ type: cloudify.relationships.depends_on_shared_resource, target: shared,
    target_interfaces: { cloudify.interfaces.relationship_lifecycle: { establish: ${run}, unlink: ${run} } } }] }`;
    };
    const [, ours] = await pair(`node_templates:
  shared: { type: cloudify.nodes.SharedResource, properties: { resource_config: { deployment: { id: net } } } }
  user: ${linked('scale')}
outputs: { a: { value: { get_capability: [net, zome] } }, b: { value: { get_label: tier } } }
`);
    const missing = await refused(ours, 1, 'plan');
    expect(missing).toContain('The deployment "net" has no capability "zome".');
    expect(missing).toContain('The deployment has no label "tier".');
    ours.write('blueprint.yaml', ours.read('blueprint.yaml').replace(/^outputs.*/m, ''));
    expect(await refused(ours, 1, 'plan')).toContain(
      'A workflow on a SharedResource is not supported.',
    );
    ours.edit('blueprint.yaml', '"scale"', '""');
    await ours.must('plan');
  });
});
