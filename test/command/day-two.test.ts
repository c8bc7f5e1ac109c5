import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project, until, type PlanJson } from '../support/project.js';

/** Logs, and fails while there is a file `fail.NODE.OPERATION`. */
const script = `#!/bin/sh
name=$(ctx operation name | sed 's/.*\\.//')
if [ "$(ctx type)" = node-instance ]; then who=$(ctx node name); else who=link; fi
echo "$who $name\${word:+ $word}" >> log
[ ! -e "drift.$who" ] || [ "$name" != check_drift ] || ctx returns "$(cat "drift.$who")"
[ ! -e "fail.$who.$name" ]
`;
const bound = (names: string): string =>
  `{ ${names
    .split(' ')
    .map((name) => `${name}: op.sh`)
    .join(', ')} }`;
const lifecycle = (names: string): string => `cloudify.interfaces.lifecycle: ${bound(names)}`;
const checked = `cloudify.interfaces.validation: ${bound('check_status')}`;
const project = (body: string, providers: string[] = []): Project =>
  new Project({ 'op.sh': script, 'blueprint.yaml': blueprint(providers, body) });
const installed = async (body: string, providers: string[] = []): Promise<Project> => {
  const ours = project(body, providers);
  await ours.apply();
  ours.takeLines('log');
  return ours;
};
const logOf = async (ours: Project, ...words: string[]): Promise<string[]> => {
  await ours.must(...words, '--yes');
  return ours.takeLines('log');
};
const refusal = async (ours: Project, ...words: string[]): Promise<string> => {
  const { code, stderr } = await ours.run(...words, '--yes');
  expect(code).toBe(1);
  return stderr;
};

const maintained = `
node_templates:
  db:
    type: cloudify.nodes.DBMS
    interfaces:
      ${lifecycle('create')}
      care: { backup: { implementation: op.sh, inputs: { word: full } }, note: note.sh }
  web:
    type: cloudify.nodes.WebServer
    instances: { deploy: 2 }
    interfaces: { care: { backup: op.sh } }
    relationships: [{ type: cloudify.relationships.depends_on, target: db }]
outputs:
  noted: { value: { get_attribute: [db, noted] } }
workflows:
  rotate: op.sh
`;

async function withCare(): Promise<Project> {
  const ours = project(maintained);
  ours.write('note.sh', 'ctx instance runtime_properties noted "$(ctx workflow_id)"\n');
  expect(await refusal(ours, 'run', 'backup')).toContain('has not been applied');
  await ours.apply();
  ours.takeLines('log');
  return ours;
}

it("runs an operation under Cloudify's filters", async () => {
  const ours = await withCare();
  expect(await logOf(ours, 'run', 'care.backup', '--run-by-dependency-order')).toEqual([
    'db backup full',
    'web backup',
    'web backup',
  ]);
  expect(await logOf(ours, 'run', 'backup', '--type', 'cloudify.nodes.DBMS')).toEqual([
    'db backup full',
  ]);
  const both = ['--node', 'web', '--instance', 'web[1]', '--kwargs', 'word=$(x)'];
  expect(await logOf(ours, 'run', 'backup', ...both)).toEqual(['web backup $(x)']);
  const again = ['run', 'backup', '--node', 'db', '--kwargs', 'word=quick'];
  expect(await refusal(ours, ...again)).toContain('has an input "word" already');
  expect(await logOf(ours, ...again, '--allow-kwargs-override')).toEqual(['db backup quick']);
  expect(await refusal(ours, 'run', 'bakup')).toContain('Did you mean "backup"?');
  expect(await refusal(ours, 'run', 'backup', '--node', 'wbe')).toContain('Did you mean "web"?');
  expect(await refusal(ours, 'run', 'rotate')).toContain('The custom workflow "rotate"');
  expect(ours.takeLines('log')).toEqual([]);
});

it('shows a run first, keeps what it sets, and applies no edit on the way', async () => {
  const ours = await withCare();
  ours.edit('op.sh', '#!/bin/sh', '#!/bin/sh\n# edited');
  const pending = await ours.actions();
  const shown = await ours.must('run', 'backup', '--node', 'db', '--dry-run');
  expect(shown).toContain('runs on this machine: care.backup');
  expect((await ours.run('run', 'backup')).code).toBe(1);
  await ours.must('run', 'note', '--yes');
  expect(ours.takeLines('log')).toEqual([]);
  expect(await ours.output('noted')).toBe('execute_operation');
  expect(await ours.actions()).toEqual(pending);
  expect(await ours.must('history')).toContain('run note');
});

it('leaves nothing to resume after a run that failed, and asks after one that was killed', async () => {
  const ours = await withCare();
  ours.write('fail.db.backup', '');
  expect(await refusal(ours, 'run', 'backup')).toContain('failed with exit code 1');
  expect(ours.takeLines('log')).toHaveLength(3);
  expect(await ours.must('plan')).toBe('No changes.\n');

  ours.write('note.sh', 'touch started; while [ -e started ]; do sleep 0.05; done\n');
  const running = ours.start('run', 'note', '--yes');
  await until(() => ours.has('started'));
  running.kill('SIGKILL');
  await until(() => running.signalCode !== null);
  ours.remove('started');
  const { code, stderr } = await ours.run('plan');
  expect([code, stderr]).toEqual([4, expect.stringContaining('It was running care.note')]);
  await ours.must('recover', '--mark-done', 'db');
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it('runs an operation on an instance whose install has stopped, which stays to be resumed', async () => {
  const ours = project(`
node_templates:
  db:
    type: cloudify.nodes.Root
    interfaces: { ${lifecycle('create start')}, care: ${bound('repair')} }
`);
  ours.write('fail.db.start', '');
  await refusal(ours, 'apply');
  ours.takeLines('log');
  expect(await logOf(ours, 'run', 'repair')).toEqual(['db repair']);
  ours.remove('fail.db.start');
  expect(await logOf(ours, 'apply')).toEqual(['db start']);
});

const scalable = `
node_templates:
  web:
    type: cloudify.nodes.Root
    capabilities: { scalable: { properties: { default_instances: 1, max_instances: 3 } } }
    interfaces: { ${lifecycle('create start delete')} }
  balancer:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.connected_to
        target: web
        source_interfaces: { cloudify.interfaces.relationship_lifecycle: ${bound('establish unlink')} }
  other: { type: cloudify.nodes.WebServer, properties: { port: 80 }, interfaces: { ${lifecycle('create')} } }
outputs:
  ids: { value: { get_attributes_list: [web, node_instance_index] } }
`;

it("keeps a count until the blueprint's own changes, and applies no other edit", async () => {
  const ours = await installed(scalable);
  ours.edit('blueprint.yaml', 'port: 80', 'port: 81');
  expect(await logOf(ours, 'scale', 'web', '2')).toEqual([
    'web create',
    'web start',
    'link establish',
  ]);
  expect(JSON.parse(await ours.output('ids'))).toEqual([1, 2]);
  expect(await ours.actions()).toEqual({ 'topoplan_operation.other': 'delete,create' });
  await ours.must('plan', '--out', 'saved');
  await ours.must('apply', 'saved');
  expect(await refusal(ours, 'scale', 'web', '4')).toContain('its max_instances is 3');
  expect(await refusal(ours, 'scale', 'wbe', '2')).toContain('Did you mean "web"?');

  ours.edit('blueprint.yaml', 'default_instances: 1', 'default_instances: 3');
  expect(await ours.actions()).toMatchObject({ 'topoplan_operation.web[2]': 'create' });
  ours.edit('blueprint.yaml', 'default_instances: 3', 'default_instances: 1');
  await ours.must('destroy', '--yes');
  expect(Object.keys(await ours.actions())).toContain('topoplan_operation.web');
});

it('does not reinstall what reads a linked node, but for what the links write', async () => {
  const reader = (name: string): string => `
  ${name}_reader:
    type: cloudify.nodes.WebServer
    properties: { port: { get_attribute: [balancer, ${name}] } }
    interfaces: { ${lifecycle('create')} }`;
  const ours = project(`
node_templates:
  web: { type: cloudify.nodes.Root }
  balancer:
    type: cloudify.nodes.Root
    interfaces: { cloudify.interfaces.lifecycle: { create: own.sh } }
    relationships:
      - type: cloudify.relationships.connected_to
        target: web
        source_interfaces: { cloudify.interfaces.relationship_lifecycle: { establish: link.sh } }${reader('port')}${reader('last')}
`);
  ours.write('own.sh', 'ctx instance runtime_properties port 80\n');
  ours.write(
    'link.sh',
    'ctx source instance runtime_properties last "$(ctx target instance id)"\n',
  );
  await ours.apply();
  ours.takeLines('log');
  expect(await logOf(ours, 'scale', 'web', '2')).toEqual(['last_reader create']);
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it('resumes a scale that failed, in either direction', async () => {
  const ours = await installed(scalable);
  ours.write('fail.web.start', '');
  await refusal(ours, 'scale', 'web', '2');
  ours.remove('fail.web.start');
  ours.takeLines('log');
  expect(await logOf(ours, 'scale', 'web', '2')).toEqual(['web start', 'link establish']);

  ours.write('fail.link.unlink', '');
  await refusal(ours, 'scale', 'web', '1');
  expect(ours.takeLines('log')).toEqual(['link unlink']);
  ours.remove('fail.link.unlink');
  expect(await logOf(ours, 'apply')).toEqual(['link unlink', 'web delete']);
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it('mends the links that a failed scale has left half made or half undone', async () => {
  const ours = await installed(scalable);
  ours.write('fail.link.establish', '');
  await refusal(ours, 'scale', 'web', '2');
  ours.remove('fail.link.establish');
  ours.takeLines('log');
  expect(await logOf(ours, 'scale', 'web', '2')).toEqual(['link establish']);

  ours.write('fail.link.unlink', '');
  await refusal(ours, 'scale', 'web', '1');
  ours.remove('fail.link.unlink');
  ours.takeLines('log');
  expect(await logOf(ours, 'scale', 'web', '2')).toEqual(['link unlink', 'link establish']);
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it('forgets no count, Component or used deployment for an edit that it does not apply', async () => {
  const whole = `
node_templates:
  web: { type: cloudify.nodes.Root, instances: { deploy: 1 }, interfaces: { care: { backup: op.sh } } }
  shop:
    type: cloudify.nodes.Component
    properties: { resource_config: { blueprint: { blueprint_archive: inner }, deployment: { id: shop } } }
outputs: { zone: { value: { get_capability: [net, zone] } } }
`;
  const ours = project(whole);
  const zoned = `node_templates: { a: { type: cloudify.nodes.Root } }\ncapabilities: { zone: { value: north } }\n`;
  ours.write('inner/blueprint.yaml', blueprint([], zoned));
  await ours.apply('inner/blueprint.yaml', '-d', 'net');
  await ours.apply();
  await logOf(ours, 'scale', 'web', '3');

  const edited = whole.slice(0, whole.indexOf('  shop:')).replace('deploy: 1', 'deploy: 2');
  ours.write('blueprint.yaml', blueprint([], edited));
  await logOf(ours, 'run', 'backup');
  expect(await refusal(ours, 'destroy', 'inner/blueprint.yaml', '-d', 'net')).toContain('in-use');
  ours.write(
    'reader.yaml',
    blueprint([], whole.replace(/  shop:[^]*\n(?=outputs)/, '').replace('[net', '[shop')),
  );
  expect(await ours.must('plan', 'reader.yaml', '-d', 'reader')).toContain('north');
  ours.write('blueprint.yaml', blueprint([], whole));
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it('neither makes nor remembers a move to another cluster', async () => {
  const ours = project(`
node_templates:
  web: { type: cloudify.nodes.Root, interfaces: { ${lifecycle('create')} } }
  other: { type: cloudify.nodes.Root, interfaces: { care: { backup: op.sh } } }
`);
  const clusters = ['c1', 'c2'].map((it) => `{ provider: acme, name: ${it}, labels: [edge] }`);
  const fleet = `clusters: [${clusters.join(', ')}]\n`;
  const choice = '[{ provider-name: acme, cluster-label-name: edge }]';
  ours.write('fleet.yaml', fleet);
  ours.write('placement.yaml', `spec: { app-name: web, anyOf: ${choice} }\n`);
  ours.write('topoplan.yaml', 'fleet: fleet.yaml\nplacement: [placement.yaml]\n');
  const chosen = /acme\+(c\d)/.exec(await ours.apply())?.[1];
  ours.edit('fleet.yaml', `name: ${chosen},`, `name: ${chosen}, cordoned: true,`);
  expect(await refusal(ours, 'scale', 'web', '2')).toContain('Its placement has changed');
  await logOf(ours, 'run', 'backup');
  ours.write('fleet.yaml', fleet);
  expect(await ours.must('plan')).toBe('No changes.\n');
});

it('heals inside a Component only what fails its check, by any of its names', async () => {
  const ours = project(`
node_templates:
  shop:
    type: cloudify.nodes.Component
    instances: { deploy: 2 }
    properties: { resource_config: { blueprint: { blueprint_archive: inner } } }
`);
  const inner = `
node_templates:
  app: { type: cloudify.nodes.Root, interfaces: { ${lifecycle('create')}, ${checked} } }
  plain: { type: cloudify.nodes.Root, interfaces: { ${lifecycle('create')} } }
`;
  ours.write('inner/blueprint.yaml', blueprint([], inner));
  ours.write('inner/op.sh', script);
  await logOf(ours, 'apply');
  expect(await logOf(ours, 'heal', 'shop')).toEqual(['app check_status', 'app check_status']);
  expect(await logOf(ours, 'heal', 'module.shop[0].plain')).toEqual(['plain create']);
  expect(await logOf(ours, 'run', 'check_status', '--node', 'module.shop')).toHaveLength(2);
  ours.write('fail.app.check_status', '');
  expect(await logOf(ours, 'heal', 'module.shop[1]')).toEqual(['app check_status', 'app create']);
});

const fragile = `
node_templates:
  server: { type: cloudify.nodes.Root, interfaces: { ${lifecycle('create stop')}, ${checked} } }
  app:
    type: cloudify.nodes.Root
    interfaces: { ${lifecycle('create preheal heal postheal')}, ${checked} }
    relationships: [{ type: cloudify.relationships.contained_in, target: server }]
`;
const cures = (lines: string[]): string[] => lines.filter((it) => !it.endsWith('check_status'));

it('heals what fails its check, and reinstalls what cannot be healed', async () => {
  const ours = await installed(fragile);
  expect((await logOf(ours, 'heal')).toSorted()).toEqual([
    'app check_status',
    'server check_status',
  ]);
  ours.write('fail.app.check_status', '');
  expect(cures(await logOf(ours, 'heal'))).toEqual(['app preheal', 'app heal', 'app postheal']);
  ours.write('fail.app.heal', '');
  expect(cures(await logOf(ours, 'heal'))).toEqual(['app preheal', 'app heal', 'app create']);

  ours.write('fail.server.check_status', '');
  ours.write('fail.server.stop', '');
  expect(await refusal(ours, 'heal', '--no-reinstall')).toContain(
    'Only a reinstall can heal server',
  );
  await refusal(ours, 'heal', '--no-ignore-failure');
  ours.takeLines('log');
  expect(cures(await logOf(ours, 'heal'))).toEqual(['server stop', 'server create', 'app create']);
  expect(await ours.must('plan')).toBe('No changes.\n');
  await refusal(ours, 'destroy');
  await ours.must('destroy', '--yes', '--ignore-failure');
  expect(await ours.addresses()).toEqual([]);
});

it('runs check_drift only when asked, and plans the update for what it finds', async () => {
  const ours = await installed(`
node_templates:
  web: { type: cloudify.nodes.Root, interfaces: { ${lifecycle('create update check_drift')} } }
`);
  ours.write('drift.web', 'the port is 81');
  await ours.must('drift', '--detailed-exitcode');
  await ours.apply();
  expect(ours.takeLines('log')).toEqual([]);
  const { resource_drift: drift } = await ours.json<PlanJson>('drift', '--check-drift');
  expect(drift?.[0]?.change.after?.['drift']).toEqual({ check_drift: 'the port is 81' });
  expect(await logOf(ours, 'apply', '--check-drift')).toEqual([
    'web check_drift',
    'web check_drift',
    'web update',
  ]);
  ours.remove('drift.web');
  expect(await ours.must('plan', '--check-drift')).toBe('No changes.\n');
  ours.write('fail.web.check_drift', '');
  expect(await refusal(ours, 'apply', '--check-drift')).toContain(
    'A check that fails tells nothing',
  );
});

it("asks a host's get_state until it returns true, between start and poststart", async () => {
  const ours = project(`
node_templates:
  vm:
    type: cloudify.nodes.Compute
    properties: { agent_config: { install_method: none } }
    interfaces:
      cloudify.interfaces.lifecycle:
        start: { implementation: op.sh, executor: central_deployment_agent }
        poststart: { implementation: op.sh, executor: central_deployment_agent }
      cloudify.interfaces.host:
        get_state: { implementation: state.sh, executor: central_deployment_agent, retry_interval: 0 }
`);
  ours.write(
    'state.sh',
    'echo asked >> log\n[ "$(ctx operation retry_number)" != 2 ] || ctx returns @true\n',
  );
  expect(await logOf(ours, 'apply')).toEqual([
    'vm start',
    'asked',
    'asked',
    'asked',
    'vm poststart',
  ]);
});

describeWith(['local'], "day two on a provider's resource", () => {
  it('heals one that is gone, and replaces one that exists only when told to', async () => {
    const ours = await installed(
      `
node_templates:
  file:
    type: local_file
    properties: { filename: made, content: text }
    interfaces: { ${lifecycle('configure')} }
`,
      ['local'],
    );
    expect(await logOf(ours, 'heal', 'file')).toEqual([]);
    ours.remove('made');
    expect(await logOf(ours, 'heal')).toEqual(['file configure']);
    expect(ours.read('made')).toBe('text');
    expect(await ours.must('heal', 'file', '--force-reinstall', '--dry-run')).toContain(
      'replace local_file.file',
    );
  });

  it('carries neither an edit nor a new look-up to one that is sound', async () => {
    const ours = project(
      `
node_templates:
  edited: { type: local_file, properties: { filename: made, content: text } }
  source: { type: data.local_file, properties: { filename: source } }
  copy:
    type: local_file
    properties: { filename: copy, content: { get_attribute: [source, content] } }
`,
      ['local'],
    );
    ours.write('source', 'old');
    await ours.apply();
    ours.write('source', 'new');
    ours.edit('blueprint.yaml', 'content: text', 'content: edited');
    await ours.must('heal', '--yes');
    expect([ours.read('made'), ours.read('copy')]).toEqual(['text', 'old']);
    expect(Object.keys(await ours.actions())).toEqual(['local_file.copy', 'local_file.edited']);
    ours.remove('made');
    await ours.must('heal', '--yes');
    expect(ours.read('made')).toBe('edited');
  });
});
