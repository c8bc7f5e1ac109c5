import { execFile } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { kubernetesBlueprint, resources, TestFleet } from '../fleet/shop.js';
import { withModule } from '../module/setting.js';
import { exported, reply } from '../support/cloudify-export.js';
import { describeWith, tofu } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

const logging = '{implementation: log.sh, inputs: {key: {get_secret: login_public}}}';

const shop = blueprint(
  [],
  `  - plugin:cloudify-utilities-plugin
node_templates:
  key:
    type: cloudify.nodes.keys.RSAKey
    properties: {resource_config: {key_name: login}}
  db:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle: {create: ${logging}, delete: log.sh}
  web:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: {implementation: log.sh, inputs: {url: {get_attribute: [db, url]}}}
        delete: log.sh
    relationships:
      - type: cloudify.relationships.connected_to
        target: db
        source_interfaces:
          cloudify.interfaces.relationship_lifecycle: {establish: link.sh, unlink: link.sh}
  worker:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle: {create: log.sh, delete: log.sh}
    relationships: [{type: cloudify.relationships.contained_in, target: web}]
groups: {tier: {members: [web]}}
policies:
  scaled: {type: cloudify.policies.scaling, properties: {default_instances: 1}, targets: [tier]}
outputs:
  url: {value: {get_attribute: [db, url]}}
  public: {value: {get_attribute: [key, public_key_export]}}
`,
);

const scripts = {
  'log.sh':
    'echo "$(ctx workflow_id) $(ctx instance id) $(ctx instance index) $(ctx instance runtime_properties get pid)" >>log\n',
  'link.sh': 'echo "link $(ctx source instance id) $(ctx target instance id)" >>log\n',
};

const pem = generateKeyPairSync('rsa', { modulusLength: 2048 })
  .privateKey.export({ type: 'pkcs1', format: 'pem' })
  .toString();

const inTier = (id: string): object => ({ scaling_groups: [{ name: 'tier', id }] });
const within = (id: string): object => ({ relationships: [{ target_id: id, target_name: 'web' }] });

const key = exported('key_k1', { secret_key_name: 'login', secrets_key_owner: true });
const db = exported('db_d1', {
  url: 'db.example',
  pid: 5,
  admin_password: 'hunter2-hunter2',
  dsn: 'postgres://admin:hunter2-hunter2@db.example',
  copy: pem,
});
const instances = [
  key,
  db,
  exported('web_zz', { pid: 12 }, { index: 2, ...inTier('tier_x') }),
  exported('web_aa', { pid: 13 }, { index: 3, ...inTier('tier_a') }),
  exported('worker_w1', { pid: 21 }, { index: 4, ...within('web_aa') }),
  exported('worker_w2', { pid: 22 }, { index: 5, ...within('web_zz') }),
];

async function shopWith(text: string): Promise<Project> {
  const secrets = [
    { key: 'login_private', value: pem },
    { key: 'login_public', value: 'ssh-rsa AAAAB3made-up' },
  ];
  const ours = new Project({
    'blueprint.yaml': shop,
    ...scripts,
    'export.json': text,
    'secrets.json': JSON.stringify(secrets),
  });
  await ours.must('secrets', 'import', 'secrets.json');
  return ours;
}

async function refusal(ours: Project, ...words: string[]): Promise<string> {
  const { code, stderr } = await ours.run('adopt', 'export.json', ...words);
  expect(code).toBe(1);
  expect(await ours.addresses()).toEqual([]);
  return stderr;
}

/** As `cfy node-instances list --json` prints them, or `get` with `runtime_properties`. */
function printed(instance: object, ...more: string[]): object {
  const columns = ['id', 'deployment_id', 'host_id', 'node_id', 'state', 'tenant_name', ...more];
  return Object.fromEntries(Object.entries(instance).filter(([name]) => columns.includes(name)));
}

const gotten = (all: readonly object[]): string =>
  all.map((one) => `${JSON.stringify(printed(one, 'runtime_properties'))}\n`).join('');

const plain = (nodes: string): string => blueprint([], `node_templates:\n${nodes}`);
const scripted = 'interfaces: {cloudify.interfaces.lifecycle: {create: log.sh}}';

describe('adopt', () => {
  it('keeps ids, indexes, counts, properties, links and a key, and runs nothing', async () => {
    const ours = await shopWith(reply(instances));
    expect(await ours.json('adopt', 'export.json', '--dry-run')).toMatchObject({
      hasChanges: false,
      isStored: false,
    });
    expect(await ours.addresses()).toEqual([]);

    await ours.must('adopt', 'export.json', '--detailed-exitcode');
    await ours.must('plan', '--detailed-exitcode');
    expect(await ours.output('url')).toBe('db.example');
    await ours.apply();
    await ours.must('plan', '--detailed-exitcode');
    expect(ours.takeLines('log')).toEqual([]);
    expect(await ours.output('public')).toBe('ssh-rsa AAAAB3made-up');
    expect(ours.storedText()).not.toContain('hunter2');
    expect(ours.storedText()).not.toContain(pem.split('\n')[1]);
    expect((await ours.run('adopt', 'export.json')).stderr).toContain('has resources already');

    await ours.must('scale', 'tier', '1', '--yes');
    expect(ours.takeLines('log')).toEqual([
      'scale worker_w1 4 21',
      'link web_aa db_d1',
      'scale web_aa 3 13',
    ]);
    await ours.must('destroy', '--yes');
    expect(ours.takeLines('log')).toEqual([
      'uninstall worker_w2 5 22',
      'link web_zz db_d1',
      'uninstall web_zz 2 12',
      'uninstall db_d1 1 5',
    ]);
    expect(await ours.json('secrets', 'list')).toEqual([]);
  });

  it('reads what cfy prints, and places instances by their hosts', async () => {
    const all = ['a', 'b'].flatMap((name, at) => [
      exported(`vm_${name}`, {}, { host_id: `vm_${name}` }),
      exported(`app_${2 - at}`, { on: name }, { host_id: `vm_${name}` }),
    ]);
    const listed = JSON.stringify(all.map((one) => printed(one)));
    const ours = new Project({
      ...scripts,
      'export.json': listed,
      'blueprint.yaml':
        plain(`  vm: {type: cloudify.nodes.Compute, properties: {agent_config: {install_method: none}}}
  app: {type: cloudify.nodes.Root, ${scripted}, relationships: [{type: cloudify.relationships.contained_in, target: vm}]}`),
    });
    expect(await refusal(ours)).toContain('lacks the runtime properties of vm_a, app_2');
    ours.write('export.json', `\uFEFF${listed}\n${gotten(all)}`.replaceAll('\n', '\r\n'));
    const { code, stderr } = await ours.run('adopt', 'export.json', '--detailed-exitcode');
    expect([code, stderr]).toEqual([0, expect.stringContaining('no indexes for "app"')]);
    expect(await ours.json('state', 'show', 'app[1]')).toMatchObject([
      { values: { runtime_properties: { on: 'b' } } },
    ]);
  });

  it('reports all that is wrong with a file at once, and quotes none of it', async () => {
    const wrong = [
      ...instances,
      exported('cache_c1'),
      exported('db_d2', {}, { state: 'creating' }),
    ];
    const ours = await shopWith(reply(wrong, 9));
    const said = await refusal(ours);
    expect(said).toContain('no node "cache" for the instance cache_c1');
    expect(said).toContain('db_d2 is creating, and not started');
    expect(said).toContain("only 8 of the manager's 9");

    ours.write('export.json', reply([db, exported('db_d2', {}, { deployment_id: 'blog' })]));
    expect(await refusal(ours)).toContain('several deployments: shop of acme, blog of acme');
    ours.write('export.json', gotten(instances));
    expect(await refusal(ours)).toContain('does not tell how the group "tier" is scaled');
    ours.write('export.json', '{"password": hunter2}');
    expect(await refusal(ours)).not.toContain('hunter2');
  });

  it('stores nothing while a key is missing, and takes one from the export', async () => {
    const ours = await shopWith(reply(instances));
    await ours.must('secrets', 'rm', 'login_private');
    expect(await refusal(ours)).toContain('no secret "login_private"');

    ours.write(
      'blueprint.yaml',
      blueprint(
        [],
        `  - plugin:cloudify-utilities-plugin
node_templates:
  key:
    type: cloudify.nodes.keys.RSAKey
    properties: {use_secret_store: false, resource_config: {private_key_path: id_rsa}}`,
      ),
    );
    ours.write('export.json', reply([exported('key_k1')]));
    expect(await refusal(ours)).toContain('neither as a secret nor as a runtime property');
    ours.write('export.json', reply([exported('key_k1', { private_key_export: pem })]));
    expect(await ours.json('adopt', 'export.json')).toMatchObject({ hasChanges: true });
    expect(ours.has('id_rsa')).toBe(false);
    await ours.apply();
    expect(ours.read('id_rsa')).toBe(pem);
  });

  it('refuses a Component, and says how to take it over', async () => {
    const ours = new Project({
      ...scripts,
      'export.json': reply([exported('part_p1')]),
      'inner/log.sh': scripts['log.sh'],
      'inner/blueprint.yaml': plain(`  app: {type: cloudify.nodes.Root, ${scripted}}`),
      'blueprint.yaml': plain(`  part:
    type: cloudify.nodes.Component
    properties: {resource_config: {blueprint: {blueprint_archive: inner}}}`),
    });
    expect(await refusal(ours)).toContain('Adopt that deployment by itself');

    const child = exported('app_a1', {}, { deployment_id: 'part_p1' });
    ours.write('inner/export.json', reply([child]));
    ours.write('inner/topoplan.yaml', 'name: shop\nstate: ../.topoplan');
    ours.write('topoplan.yaml', 'name: shop');
    await ours.must('-C', 'inner', 'adopt', 'export.json', '-d', 'part_p1');
    ours.edit(
      'blueprint.yaml',
      'blueprint: {blueprint_archive: inner}',
      'deployment: {id: part_p1, external_resource: true}',
    );
    await ours.must('adopt', 'export.json', '--detailed-exitcode');
  });
});

describeWith(['random'], 'adopt, with a provider', () => {
  it('imports by a given id, leaves out what is skipped, and warns of a replacement', async () => {
    const ours = new Project({
      'export.json': reply([exported('port_p1'), exported('pet_p2')]),
      'blueprint.yaml': blueprint(
        ['random'],
        `node_templates:
  port: {type: random_integer, properties: {min: 1, max: 9}}
  pet: {type: random_pet}`,
      ),
    });
    expect((await refusal(ours)).match(/give no id to import it by/g)).toHaveLength(2);
    const { stderr } = await ours.run(
      'adopt',
      'export.json',
      '--id',
      'port=5,1,8',
      '--skip',
      'pet',
    );
    expect(stderr).toContain('The next apply would replace it, for max.');
    expect(await ours.actions()).toEqual({
      'random_integer.port': 'delete,create',
      'random_pet.pet': 'create',
    });
  });
});

describeWith(['tofu'], 'adopt, with a Terraform module', () => {
  it('asks for its state, and takes that', async () => {
    const ours = withModule('source: {location: module}', {
      'module/main.tf': 'resource "terraform_data" "it" { input = "a" }\n',
      'export.json': reply([exported('terraform_t1'), exported('net_n1')]),
    });
    expect(await refusal(ours)).toContain("--id 'topoplan_module.net=FILE'");
    ours.write('theirs/main.tf', ours.read('module/main.tf'));
    const options = { cwd: ours.path('theirs'), env: ours.environment };
    await promisify(execFile)(tofu, ['apply', '-auto-approve'], options);
    await ours.must('adopt', 'export.json', '--id', 'net=theirs/terraform.tfstate');
    expect(Object.values(await ours.actions()).filter((action) => action !== 'update')).toEqual([]);
    await ours.apply();
    await ours.must('plan', '--detailed-exitcode');
  });
});

describeWith(['kubernetes'], 'adopt, on a cluster', () => {
  const fleet = new TestFleet(1);
  const version = (name: string): Promise<string> =>
    fleet
      .cluster(1)
      .kubectl(
        'get',
        'configmap',
        name,
        '--ignore-not-found',
        '-o',
        'jsonpath={.metadata.resourceVersion}',
      );

  it('takes objects and releases by name, writes nothing, and later deletes them', async () => {
    const map = (name: string, value: string): string =>
      `  ${name}: {type: ${resources}.ConfigMap, properties: {definition: {metadata: {name: ${name}}, data: {a: ${value}}}}}\n`;
    const ours = fleet.project({
      'export.json': reply(['same_1', 'edited_1', 'web_1'].map((id) => exported(id))),
      'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'chart/templates/map.yaml':
        'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndata: {a: b}\n',
      'blueprint.yaml': kubernetesBlueprint(`  - plugin:cloudify-helm-plugin
node_templates:
${map('same', 'b')}${map('edited', 'c')}  web: {type: cloudify.nodes.helm.Release, properties: {resource_config: {name: web, chart: ./chart}}}`),
    });
    expect((await refusal(ours)).match(/does not exist|There is no release/g)).toHaveLength(3);

    const cluster = fleet.cluster(1);
    for (const name of ['same', 'edited']) {
      await cluster.kubectl(
        'create',
        'configmap',
        name,
        '--from-literal=a=b',
        '--field-manager=OpenAPI-Generator',
      );
    }
    await cluster.helm('install', 'web', ours.path('chart'));
    const versions = (): Promise<string[]> => Promise.all(['same', 'edited', 'web'].map(version));
    const before = await versions();
    await ours.must('adopt', 'export.json');
    expect(await versions()).toEqual(before);
    expect(await ours.actions()).toEqual({ 'kubernetes_manifest.edited': 'update' });

    await ours.apply();
    expect(await cluster.kubectl('get', 'configmap', 'edited', '-o', 'jsonpath={.data.a}')).toBe(
      'c',
    );
    await ours.must('destroy', '--yes');
    expect(await versions()).toEqual(['', '', '']);
  });
});
