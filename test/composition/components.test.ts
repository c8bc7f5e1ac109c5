import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { actionsIn, blueprint, Project } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';
import { after, component, logged, logScript, named, refused, scripted } from './projects.js';

const over = (body: string, files: Record<string, string> = {}): Project =>
  new Project({
    'blueprint.yaml': blueprint(['random'], body),
    'named/blueprint.yaml': named,
    ...files,
  });

describeWith(['random'], 'a Component', () => {
  it('lets unknown values flow in and out at any depth, and is destroyed from state alone', async () => {
    const middle = `inputs: { seed: {} }
node_templates:
  inner: ${component('../named', 'id: deep, inputs: { seed: { get_input: seed } }')}
capabilities:
  name: { value: { get_attribute: [inner, capabilities, name] } }
`;
    const ours = over(
      `node_templates:
  first: { type: random_id, properties: { byte_length: 2 } }
  outer: ${component('middle', 'inputs: { seed: { get_attribute: [first, hex] } }')}
  last: { type: random_id, properties: { byte_length: 1, prefix: { get_capability: [deep, name] } } }
outputs:
  first: { value: { get_attribute: [first, hex] } }
  name: { value: { get_capability: [{ get_attribute: [outer, deployment, id] }, name] } }
  last: { value: { get_attribute: [last, hex] } }
`,
      { 'middle/blueprint.yaml': blueprint([], middle) },
    );
    const address = 'module.outer.module.inner.random_id.id';
    const plan = await ours.plan();
    expect(plan.resource_changes[0]).toMatchObject({
      address,
      module_address: 'module.outer.module.inner',
      name: 'id',
      change: { after_unknown: { prefix: true } },
    });
    const inner = { address: 'module.outer.module.inner', resources: [{ address }] };
    expect(plan.planned_values.root_module).toMatchObject({
      child_modules: [{ address: 'module.outer', child_modules: [inner] }],
    });
    const resources = [
      { address: 'random_id.id', expressions: { prefix: { references: ['var.seed'] } } },
    ];
    expect(plan.configuration.root_module).toMatchObject({
      module_calls: { outer: { module: { module_calls: { inner: { module: { resources } } } } } },
    });
    expect(Object.keys(plan.output_changes)).toEqual(['first', 'last', 'name']);

    await ours.apply();
    const outputs = await ours.json<Record<string, { value: string }>>('output');
    expect(Object.keys(outputs).toSorted()).toEqual(['first', 'last', 'name']);
    expect(outputs['name']?.value).toMatch(new RegExp(`^${outputs['first']?.value}\\w{8}$`));
    expect(outputs['last']?.value).toMatch(new RegExp(`^${outputs['name']?.value}\\w{2}$`));
    await ours.must('plan', '--detailed-exitcode');
    expect(pulumiFaults(await ours.must('state', 'export'))).toEqual([]);
    expect(await ours.actions('--replace', 'outer', '--target', 'module.outer')).toEqual({
      [address]: 'delete,create',
    });

    for (const path of ['blueprint.yaml', 'middle', 'named']) ours.remove(path);
    await ours.must('destroy', '--yes');
    expect(await ours.addresses()).toEqual([]);
  });

  it("keeps Cloudify's order, and gives its scripts their own ids and files", async () => {
    const own = `interfaces: { cloudify.interfaces.lifecycle: ${logged('precreate poststart prestop postdelete')} },
    relationships: [{ type: cloudify.relationships.depends_on, target: base, source_interfaces:
      { cloudify.interfaces.relationship_lifecycle: ${logged('preconfigure postconfigure establish unlink')} } }]`;
    const ours = over(
      `node_templates:
  top: ${scripted('create delete', '{ get_attribute: [app, capabilities, word] }', after('app'))}
  app: ${component('app', 'id: inside', own)}
  base: ${scripted('create delete')}
`,
      {
        'log.sh': logScript,
        'word.txt': 'outer',
        'app/word.txt': 'inner',
        'app/log.sh': `${logScript}ctx instance runtime_properties word "$(ctx get_resource word.txt):$(ctx blueprint id)"\n`,
        'app/blueprint.yaml': blueprint(
          [],
          `node_templates:
  web: ${scripted('create delete', undefined, after('db'))}
  db: ${scripted('create delete')}
capabilities: { word: { value: { get_attribute: [db, word] } } }
`,
        ),
      },
    );
    ours.edit('blueprint.yaml', 'blueprint_archive: app', 'id: shop, blueprint_archive: app');
    await ours.apply();
    expect(ours.takeLines('log')).toEqual([
      'default base create',
      'default app precreate',
      'default app preconfigure',
      'default app postconfigure',
      'inside db create',
      'inside web create',
      'default app poststart',
      'default app establish',
      'default top create inner:shop',
    ]);
    await ours.must('plan', '--detailed-exitcode');
    ours.remove('app');
    ours.remove('blueprint.yaml');
    await ours.must('destroy', '--yes');
    expect(ours.takeLines('log')).toEqual([
      'default top delete inner:shop',
      'default app prestop',
      'inside web delete',
      'inside db delete',
      'default app unlink',
      'default app postdelete',
      'default base delete',
    ]);
  });

  it('keeps what is inside when it is scaled, renamed or moved, and protects it', async () => {
    const count = 'capabilities: { scalable: { properties: { default_instances: 1 } } }';
    const ours = over(`node_templates:
  old: ${component('named', 'id: part, auto_inc_suffix: true', count)}
outputs: { ids: { value: { get_attributes_list: [old, deployment, id] } } }
`);
    await ours.apply();
    ours.edit('blueprint.yaml', 'default_instances: 1', 'default_instances: 2');
    ours.edit('blueprint.yaml', '[old,', '[new,');
    ours.edit(
      'blueprint.yaml',
      'old: {',
      'new: { lifecycle: { renamed_from: old, protect: true },',
    );
    const { resource_changes: changes } = await ours.plan();
    expect(actionsIn(changes)).toEqual({ 'module.new[1].random_id.id': 'create' });
    expect(changes[0]?.previous_address).toBe('module.old.random_id.id');
    await ours.apply();
    expect(JSON.parse(await ours.output('ids'))).toEqual(['part-0', 'part-1']);
    expect(await refused(ours, 1, 'destroy', '--yes')).toContain('It is protected');

    await ours.must('state', 'mv', 'module.new', 'module.newer');
    ours.edit('blueprint.yaml', '[new,', '[newer,');
    ours.edit('blueprint.yaml', 'new: { lifecycle: { renamed_from: old,', 'newer: { lifecycle: {');
    await ours.must('plan', '--detailed-exitcode');
    await ours.must('state', 'mv', 'module.newer.id', 'module.newer.key');
    expect(await ours.addresses()).toEqual([
      'module.newer[0].random_id.key',
      'module.newer[1].random_id.key',
    ]);
  });

  it("is placed as a whole, with each cluster's inputs", async () => {
    const ours = over(
      `inputs: { site: {} }
node_templates:
  app: ${component('named', 'inputs: { seed: { get_input: site } }')}
`,
      {
        'topoplan.yaml': 'fleet: fleet.yaml\nplacement: [placement.yaml]\n',
        'fleet.yaml': `clusters:
  - { provider: acme, name: a, labels: [edge], inputs: { site: north } }
  - { provider: acme, name: b, labels: [edge], inputs: { site: south } }
`,
        'placement.yaml': `metadata: { name: app }
spec: { app-name: app, allOf: [{ provider-name: acme, cluster-label-name: edge }] }
`,
      },
    );
    const { resource_changes: changes } = await ours.plan();
    expect(changes.map(({ address, change }) => [address, change.after?.['prefix']])).toEqual([
      ['module.app["acme+a"].random_id.id', 'north'],
      ['module.app["acme+b"].random_id.id', 'south'],
    ]);
    await ours.apply();
    ours.edit('fleet.yaml', 'name: b, labels: [edge]', 'name: b');
    expect((await ours.plan('--cluster', 'b')).resource_changes).toMatchObject([
      { address: 'module.app["acme+b"].random_id.id', action_reason: 'delete_because_each_key' },
    ]);
  });

  it('keeps secret its hidden inputs, its secrets, and what feeds either', async () => {
    const child = `inputs: { word: { hidden: true, required: false }, typed: { hidden: true, required: false } }
node_templates:
  job: ${scripted('create', '{ concat: [{ get_input: word }, { get_input: typed }, { get_secret: key }] }')}
`;
    const own = `interfaces: { cloudify.interfaces.lifecycle: ${logged('poststart')} }`;
    const ours = over(
      `inputs: { a: {}, b: {} }
node_templates:
  app: ${component('app', 'id: app, inputs: { word: { get_input: a }, typed: hunter-three }', own)}
`,
      { 'app/blueprint.yaml': blueprint([], child), 'app/log.sh': logScript, 'log.sh': logScript },
    );
    ours.edit(
      'blueprint.yaml',
      'properties: {',
      'properties: { secrets: { key: { get_input: b } },',
    );
    const inputs = ['-i', 'a=hunter-one;b=hunter-two'];
    const shown = await ours.must('plan', '--json', '--out', 'saved', ...inputs);
    await ours.must('apply', 'saved');
    expect(ours.takeLines('log')[0]).toBe('app job create hunter-onehunter-threehunter-two');
    expect(shown + ours.read('saved') + ours.storedText()).not.toContain('hunter');
  });

  it('names its mistakes all at once', async () => {
    const strict = `inputs:
  size: { type: integer, constraints: [{ less_than: 9 }] }
  needed: {}
node_templates: { nothing: { type: cloudify.nodes.Root } }
`;
    const ours = over(
      `node_templates:
  wrong: ${component('strict', 'inputs: { size: 12, extra: 1 }')}
  looped: ${component('loop')}
  twin: ${component('named', 'id: same')}
  other: ${component('named', 'id: same')}
  remote:
    type: cloudify.nodes.Component
    properties:
      client: { host: manager.example }
      resource_config: { blueprint: { id: absent, external_resource: true } }
outputs: { typo: { value: { get_attribute: [twin, capabilities, nmae] } } }
`,
      {
        'strict/blueprint.yaml': blueprint([], strict),
        'loop/blueprint.yaml': blueprint([], `node_templates: { back: ${component('..')} }\n`),
      },
    );
    const stderr = await refused(ours, 1, 'plan');
    for (const text of [
      'The blueprint has no input "extra"',
      'Input "needed" needs a value',
      'input "size"',
      'blueprint.yaml -> loop/blueprint.yaml -> blueprint.yaml',
      'Two deployments of this plan have the id "same"',
      'A client for another manager is not supported',
      'No blueprint has the id "absent"',
      'The deployment "same" has no capability "nmae"',
    ]) {
      expect(stderr).toContain(text);
    }
  });

  it('keeps the count of a node inside it across a rename', async () => {
    const ours = over(`node_templates: { app: ${component('named')} }\n`);
    await ours.apply();
    await ours.must('scale', 'module.app.id', '2', '--yes');
    ours.edit('blueprint.yaml', 'app: {', 'shop: { lifecycle: { renamed_from: app },');
    await ours.apply();
    expect(await ours.addresses()).toEqual([
      'module.shop.random_id.id[0]',
      'module.shop.random_id.id[1]',
    ]);
  });
});

describeWith(['tls'], "a Component's providers", () => {
  it('have their own settings, which outlive the deployment that gave them', async () => {
    const keyed = (url: string, body = ''): string =>
      blueprint(
        [],
        `  - provider:hashicorp/tls: { proxy: { url: ${url} } }
node_templates:
  key: { type: tls_private_key, properties: { algorithm: ED25519 } }
${body}`,
      );
    const ours = new Project({
      'net.yaml': blueprint(
        [],
        'node_templates: { none: { type: cloudify.nodes.Root } }\ncapabilities: { url: { value: "http://127.0.0.1:2" } }\n',
      ),
      'blueprint.yaml': keyed('"http://127.0.0.1:1"', `  app: ${component('app')}\n`),
      'app/blueprint.yaml': keyed('{ get_capability: [net, url] }'),
    });
    await ours.apply('net.yaml', '-d', 'net');
    const proxy = (url: string): object => ({
      expressions: { proxy: [{ url: { constant_value: url } }] },
    });
    expect((await ours.plan()).configuration).toMatchObject({
      provider_config: {
        tls: proxy('http://127.0.0.1:1'),
        'tls.module.app': proxy('http://127.0.0.1:2'),
      },
      root_module: {
        module_calls: {
          app: { module: { resources: [{ provider_config_key: 'tls.module.app' }] } },
        },
      },
    });
    await ours.apply();
    await ours.must('destroy', 'net.yaml', '-d', 'net', '--yes', '--force');
    await ours.must('destroy', '--yes');
    expect(await ours.addresses()).toEqual([]);
  });
});
