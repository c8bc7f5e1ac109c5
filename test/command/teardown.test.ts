import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project, until } from '../support/project.js';

const log =
  'name=$(ctx operation name); [ ! -e "fail-${name##*.}" ] && echo "${name##*.} $v" >> log';
const operations = (value: string, names = ['create', 'delete'], script = 'log.sh'): string =>
  `interfaces: { cloudify.interfaces.lifecycle: { ${names.map((name) => `${name}: { implementation: ${script}, inputs: { v: ${value} } }`).join(', ')} } }`;
const project = (body: string, providers: string[] = []): Project =>
  new Project({ 'log.sh': log, 'blueprint.yaml': blueprint(providers, body) });

it('retries a failed delete with the inputs that made the object, and says what was edited', async () => {
  const ours = project(`inputs: { env: { default: dev } }
node_templates:
  a: { type: cloudify.nodes.Root, ${operations('{ get_input: env }')} }
`);
  await ours.apply('-i', 'env=prod');
  ours.write('fail-delete', '');
  expect((await ours.run('destroy', '--yes')).code).toBe(1);
  ours.write('log.sh', 'echo "mended $v" >> log');
  expect(await ours.must('destroy', '--yes')).toContain(
    'delete failed before, and runs as it has been edited since',
  );
  expect(ours.takeLines('log')).toEqual(['create prod', 'mended prod']);
});

it('shows scripts the property that was kept where changes are ignored', async () => {
  const ours = project(`node_templates:
  a: { type: cloudify.nodes.WebServer, properties: { port: 80 }, lifecycle: { ignore_changes: [port] }, ${operations('x')} }
outputs: { port: { value: { get_attribute: [a, port] } } }
`);
  ours.write('log.sh', 'echo "$(ctx node properties port)" >> log');
  await ours.apply();
  ours.edit('blueprint.yaml', 'port: 80', 'port: 81');
  expect(await ours.apply()).toContain('No changes.');
  await ours.must('destroy', '--yes');
  expect(ours.takeLines('log')).toEqual(['80', '80']);
});

it('finds that a teardown lacks a secret before it deletes anything', async () => {
  const ours = project(`node_templates:
  a: { type: cloudify.nodes.Root, ${operations('{ get_secret: token }')} }
  b: { type: cloudify.nodes.Root, ${operations('b')}, relationships: [{ type: cloudify.relationships.depends_on, target: a }] }
`);
  ours.environment['TOPOPLAN_SECRET_token'] = 'hunter2';
  await ours.apply();
  ours.environment['TOPOPLAN_SECRET_token'] = undefined;
  expect(await ours.run('destroy', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('missing-secret'),
  });
  expect(await ours.addresses()).toHaveLength(2);
});

it('uninstalls what a script was making when the run was killed', async () => {
  const ours = project(`node_templates:\n  a: { type: cloudify.nodes.Root, ${operations('a')} }\n`);
  ours.write('log.sh', `${log}; while [ -e log ] && [ ! -e go ]; do sleep 0.02; done`);
  const child = ours.start('apply', '--yes');
  const ended = finished(child);
  await until(() => ours.has('log'));
  child.kill('SIGKILL');
  ours.write('go', '');
  await ended;
  await ours.must('recover', '--rerun', 'a');
  await ours.must('destroy', '--yes');
  expect(ours.takeLines('log')).toEqual(['create a', 'delete a']);
});

it('destroys no more than a saved plan that it is given', async () => {
  const ours = project(`node_templates:
  a: { type: cloudify.nodes.Root, ${operations('a')} }
  b: { type: cloudify.nodes.Root, ${operations('b')} }
`);
  await ours.apply();
  await ours.must('plan', '--out', 'keeping');
  await ours.must('plan', '--destroy', '--target', 'a', '--out', 'ending');
  for (const file of ['keeping', 'log.sh'])
    expect((await ours.run('destroy', '--yes', file)).code).toBe(1);
  await ours.must('destroy', '--yes', 'ending');
  expect(await ours.addresses()).toEqual(['topoplan_operation.b']);
});

it('runs a script again when a relationship rewrites what it reads', async () => {
  const ours = project(`node_templates:
  pool: { type: cloudify.nodes.LoadBalancer }
  writer:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.connected_to
        target: pool
        source_interfaces: { cloudify.interfaces.relationship_lifecycle: { establish: write.sh } }
  reader: { type: cloudify.nodes.Root, ${operations('{ get_attribute: [pool, port] }')} }
`);
  for (const port of [80, 81]) {
    ours.write('write.sh', `ctx target instance runtime_properties port ${port}`);
    await ours.apply();
  }
  expect([ours.takeLines('log'), await ours.must('plan')]).toEqual([
    ['create 80', 'delete 80', 'create 81'],
    'No changes.\n',
  ]);
});

describeWith(['local'], 'a teardown that reads a resource', () => {
  it('gets what a look-up gave when the object was made', async () => {
    const ours = project(
      `node_templates:
  d: { type: data.local_file, properties: { filename: source } }
  a: { type: cloudify.nodes.Root, ${operations('{ get_attribute: [d, content] }')} }
`,
      ['local'],
    );
    for (const text of ['old', 'new']) {
      ours.write('source', text);
      await ours.apply();
    }
    expect(ours.takeLines('log')).toEqual(['create old', 'delete old', 'create new']);
  });

  it('gets the attributes of one that has vanished', async () => {
    const ours = project(
      `node_templates:
  f: { type: local_file, properties: { filename: f.txt, content: x }, ${operations('own', ['stop'], 'own.sh')} }
  a: { type: cloudify.nodes.Root, ${operations('{ concat: [/srv/, { get_attribute: [f, filename] }] }', ['delete'])} }
`,
      ['local'],
    );
    ours.write('own.sh', 'echo "stop $(ctx instance runtime_properties filename)" >> log');
    await ours.apply();
    ours.remove('f.txt');
    await ours.must('destroy', '--yes');
    expect(ours.takeLines('log').toSorted()).toEqual(['delete /srv/f.txt', 'stop f.txt']);
  });

  it('deletes a file before another node makes one of its name', async () => {
    const ours = project(
      `node_templates:
  old: { type: local_file, properties: { filename: app.conf, content: one } }
  a: { type: cloudify.nodes.Root, ${operations('{ get_attribute: [old, content] }', ['create', 'update'])} }
`,
      ['local'],
    );
    await ours.apply();
    ours.edit('blueprint.yaml', 'old', 'new');
    ours.edit('blueprint.yaml', 'content: one', 'content: two');
    await ours.apply();
    expect(ours.read('app.conf')).toBe('two');
  });
});
