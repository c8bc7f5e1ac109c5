import { expect, it } from 'vitest';
import { kubernetesBlueprint, resources, TestFleet } from '../fleet/shop.js';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project, until } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';

const random = (nodes: string, inputs = ''): Project =>
  new Project({ 'blueprint.yaml': blueprint(['random'], `${inputs}node_templates:\n${nodes}`) });

const pair = `  old: { type: random_id, properties: { byte_length: 8 } }
  user: { type: random_password, properties: { length: 20, keepers: { of: { get_attribute: [old, hex] } } } }
`;

async function refusal(ours: Project, ...words: string[]): Promise<string> {
  const { code, stderr } = await ours.run(...words);
  expect(code).toBe(1);
  return stderr;
}

async function valuesOf(ours: Project, address: string): Promise<Record<string, string>> {
  const words = ['state', 'show', address, '--show-sensitive'];
  const [shown] = await ours.json<{ values: Record<string, string> }[]>(...words);
  return shown?.values ?? {};
}

describeWith(['random'], 'state surgery', () => {
  it('shows a resource without the passphrase, and its secrets with it', async () => {
    const ours = random(pair);
    await ours.apply();
    expect((await valuesOf(ours, 'user'))['result']).toHaveLength(20);
    ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
    const text = await ours.must('state', 'show', 'random_password.user');
    expect(text).toMatch(/^random_password.user \(depends on random_id.old\)\n/);
    expect(text).toContain('result: (sensitive');
  });

  it('hints at a rename, and moves a node with what refers to it', async () => {
    const ours = random(pair);
    await ours.apply();
    ours.edit('blueprint.yaml', 'old', 'new');
    expect((await ours.run('plan')).stderr).toContain('"new": lifecycle: { renamed_from: old }');
    expect(await refusal(ours, 'state', 'mv', 'random_id.old', 'random_pet.new')).toContain('type');
    expect(await refusal(ours, 'state', 'mv', 'old', 'old')).toContain('address-taken');
    await ours.must('state', 'mv', 'old', 'new');
    expect(await ours.must('plan')).toBe('No changes.\n');
    expect(await ours.must('state', 'show', 'user')).toContain('depends on random_id.new');
    expect(pulumiFaults(await ours.must('state', 'export'))).toEqual([]);
    ours.edit('blueprint.yaml', 'new', 'unlike');
    ours.edit('blueprint.yaml', 'byte_length: 8', 'byte_length: 9');
    expect((await ours.run('plan')).stderr).not.toContain('renamed_from');
  });

  it('moves every key of a node, or one instance to another key', async () => {
    const scale = 'capabilities: { scalable: { properties: { default_instances: 3 } } }';
    const ours = random(`  old: { type: random_id, properties: { byte_length: 8 }, ${scale} }\n`);
    await ours.apply();
    const last = await valuesOf(ours, 'old[2]');
    await ours.must('state', 'mv', 'random_id.old', 'random_id.new');
    await ours.must('state', 'rm', 'new[1]');
    await ours.must('state', 'mv', 'new[2]', 'new[1]');
    ours.edit('blueprint.yaml', 'old', 'new');
    expect(await ours.actions()).toEqual({ 'random_id.new[2]': 'create' });
    expect(await valuesOf(ours, 'new[1]')).toEqual(last);
  });

  it('says what depends on a forgotten resource, and imports it back', async () => {
    const ours = random(`${pair}  twin: { type: random_id, properties: { byte_length: 4 } }\n`);
    await ours.apply('--target', 'user');
    const { id = '' } = await valuesOf(ours, 'old');
    expect(await refusal(ours, 'import', '--', 'old', id)).toContain('address-taken');
    expect(await refusal(ours, 'import', '--', 'twin', id)).toContain('as random_id.old');
    expect((await ours.run('state', 'rm', 'old')).stderr).toContain(
      'random_password.user: It still depends on random_id.old',
    );
    expect((await ours.run('import', '--', 'old', id)).stderr).toContain('It matches');
    expect((await ours.run('import', 'twin', 'AAAAAAAAAAA')).stderr).toContain(
      'would replace it, for byte_length',
    );
    expect(await ours.actions()).toEqual({ 'random_id.twin': 'delete,create' });
  });

  it('conceals what the blueprint keeps secret, and needs dependencies first', async () => {
    const ours = random(
      `${pair}  named: { type: random_id, properties: { byte_length: { get_input: size }, prefix: { get_secret: p } } }\n`,
      'inputs: { size: { type: integer } }\n',
    );
    ours.environment['TOPOPLAN_SECRET_p'] = 'marker-secret';
    expect(await refusal(ours, 'import', 'user', 'x', '-i', 'size=8')).toContain('not in state');
    await ours.must('import', 'named', 'marker-secret,AAAAAAAAAAA', '-i', 'size=8');
    expect(ours.storedText() + (await ours.must('state', 'show', 'named'))).not.toContain('marker');
    expect(await ours.actions('-i', 'size=8', '--target', 'named')).toEqual({});
  });
});

it('moves a pending operation and the instance id with their node', async () => {
  const ours = new Project({
    'create.sh': 'ctx instance id >> ids; touch started; while [ -e hold ]; do sleep 0.02; done',
    hold: '',
    'blueprint.yaml': blueprint(
      [],
      'node_templates:\n  old: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: create.sh } } }\n',
    ),
  });
  const child = ours.start('apply', '--yes');
  const ended = finished(child);
  await until(() => ours.has('started'));
  child.kill('SIGKILL');
  ours.remove('hold');
  await ended;
  const id = ours.read('ids');
  await ours.must('state', 'mv', 'old', 'new');
  ours.edit('blueprint.yaml', 'old:', 'new:');
  await ours.must('recover', '--rerun', 'topoplan_operation.new');
  await ours.apply();
  expect([id, ours.read('ids')]).toEqual([expect.stringMatching(/^old_/), id + id]);
});

describeWith(['kubernetes'], 'importing from Kubernetes', () => {
  const fleet = new TestFleet(1);

  it('makes an object ours, whether or not state had it as preexisting', async () => {
    const names = ['seen', 'unseen'];
    const node = (name: string): string =>
      `  ${name}: {type: ${resources}.ConfigMap, properties: {definition: {metadata: {name: ${name}}, data: {a: b}}}}\n`;
    const idOf = (name: string): string => `apiVersion=v1,kind=ConfigMap,name=${name}`;
    const ours = fleet.project({
      'blueprint.yaml': kubernetesBlueprint(`node_templates:\n${names.map(node).join('')}`),
    });
    for (const name of names) await fleet.cluster(1).kubectl('create', 'configmap', name);
    await ours.apply('--target', 'seen');
    expect(await refusal(ours, 'import', 'unseen', idOf('seen'))).toContain('duplicate-object');
    expect(await refusal(ours, 'import', 'seen', idOf('unseen'))).toContain('address-taken');
    await ours.must('import', 'seen', idOf('seen'));
    expect(await ours.json('import', 'unseen', idOf('unseen'))).toMatchObject({ next: 'update' });
    await ours.apply();
    expect(await ours.must('plan')).toBe('No changes.\n');
    await ours.must('destroy', '--yes');
    for (const name of names) {
      const path = `/api/v1/namespaces/default/configmaps/${name}`;
      expect((await fleet.cluster(1).request('GET', path)).status).toBe(404);
    }
  });

  it('takes over a release, and a Secret without showing its data', async () => {
    const ours = fleet.project({
      'blueprint.yaml': kubernetesBlueprint(`  - plugin:cloudify-helm-plugin
node_templates:
  key: {type: ${resources}.Secret, properties: {definition: {metadata: {name: key}}}}
  app:
    type: cloudify.nodes.helm.Release
    properties: {client_config: {configuration: {}}, resource_config: {name: app, chart: ./chart}}
`),
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
      'chart/templates/map.yaml': '{apiVersion: v1, kind: ConfigMap, metadata: {name: member}}',
    });
    const cluster = fleet.cluster(1);
    await cluster.kubectl('create', 'secret', 'generic', 'key', '--from-literal=a=marker');
    await cluster.helm('install', 'app', ours.path('chart'));
    await ours.must('import', 'key', 'apiVersion=v1,kind=Secret,name=key');
    await ours.must('import', 'app', 'default/app');
    expect(ours.storedText()).not.toContain(btoa('marker'));
    await ours.apply();
    await ours.must('destroy', '--yes');
    expect(await cluster.helm('list', '--short')).toBe('');
  });
});

it('moves a choice among clusters with the instance', async () => {
  const clusters = ['c1', 'c2'].map((name) => ({ provider: 'acme', name, labels: ['edge'] }));
  const anyOf = [{ 'provider-name': 'acme', 'cluster-label-name': 'edge' }];
  const ours = new Project({
    'topoplan.yaml': 'fleet: fleet.yaml\nplacement: [placement.yaml]\n',
    'fleet.yaml': JSON.stringify({ clusters }),
    'placement.yaml': JSON.stringify({
      metadata: { name: 'i' },
      spec: { 'app-name': 'job', anyOf },
    }),
    'run.sh': 'true',
    'blueprint.yaml': blueprint(
      [],
      'node_templates:\n  job: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: run.sh } } }\n',
    ),
  });
  await ours.apply();
  const [from = ''] = await ours.addresses();
  const to = from.includes('c1') ? from.replace('c1', 'c2') : from.replace('c2', 'c1');
  await ours.must('state', 'mv', from, to);
  await ours.apply();
  expect(await ours.addresses()).toEqual([to]);
});
