import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

const log = '#!/bin/sh\necho "$who $(ctx operation name | sed "s/.*\\.//")" >> log\n';
const logged = (who: string, names: string): string =>
  `{ ${names
    .split(' ')
    .map((name) => `${name}: { implementation: log.sh, inputs: { who: ${who} } }`)
    .join(', ')} }`;
const lifecycle = (who: string, names: string): string =>
  `interfaces: { cloudify.interfaces.lifecycle: ${logged(who, names)} }`;
const linking = (side: string, who: string, names: string): string =>
  `${side}_interfaces: { cloudify.interfaces.relationship_lifecycle: ${logged(who, names)} }`;

it("runs operations in Cloudify's order, and uninstalls from state alone", async () => {
  const ours = new Project({
    'log.sh': log,
    'blueprint.yaml': blueprint(
      [],
      `
node_templates:
  app:
    type: cloudify.nodes.ApplicationModule
    ${lifecycle('app', 'precreate create configure start poststart prestop stop delete postdelete')}
    relationships:
      - { type: cloudify.relationships.contained_in, target: tier }
      - type: cloudify.relationships.connected_to
        target: db
        ${linking('source', 'source', 'preconfigure postconfigure establish unlink')}
        ${linking('target', 'target', 'establish unlink')}
  tier:
    type: cloudify.nodes.Tier
    relationships: [{ type: cloudify.relationships.depends_on, target: db }]
  db: { type: cloudify.nodes.DBMS, ${lifecycle('db', 'create start stop delete')} }
`,
    ),
  });
  await ours.must('plan');
  expect(ours.has('log')).toBe(false);
  await ours.apply();
  expect(ours.takeLines('log').join(', ')).toBe(
    'db create, db start, app precreate, app create, source preconfigure, app configure, ' +
      'source postconfigure, app start, app poststart, source establish, target establish',
  );
  expect(await ours.must('plan')).toBe('No changes.\n');
  ours.remove('blueprint.yaml');
  ours.remove('log.sh');
  await ours.must('uninstall', '--auto-approve');
  expect(ours.takeLines('log').join(', ')).toBe(
    'app prestop, app stop, source unlink, target unlink, app delete, app postdelete, db stop, db delete',
  );
});

it('reinstalls an edited node and what it contains, whatever its line ends', async () => {
  const ours = new Project({
    'log.sh': log,
    'blueprint.yaml': blueprint(
      [],
      `
node_templates:
  host: { type: cloudify.nodes.WebServer, properties: { port: 80 }, ${lifecycle('host', 'create delete')} }
  app:
    type: cloudify.nodes.Root
    ${lifecycle('app', 'create delete')}
    relationships: [{ type: cloudify.relationships.contained_in, target: host }]
  client:
    type: cloudify.nodes.Root
    ${lifecycle('client', 'create delete')}
    relationships: [{ type: cloudify.relationships.connected_to, target: host }]
`,
    ),
  });
  await ours.apply();
  ours.takeLines('log');
  ours.write('log.sh', `\uFEFF${log.replaceAll('\n', '\r\n')}`);
  ours.edit('blueprint.yaml', 'port: 80', 'port: 81');
  expect(await ours.apply()).toContain(
    'replace topoplan_operation.app (topoplan_operation.host is replaced)',
  );
  expect(ours.takeLines('log')).toEqual(['app delete', 'host delete', 'host create', 'app create']);

  ours.edit('blueprint.yaml', '  host: {', '  machine: { lifecycle: { renamed_from: host },');
  ours.edit('blueprint.yaml', 'target: host', 'target: machine');
  await ours.apply();
  expect([ours.takeLines('log'), await ours.must('plan')]).toEqual([[], 'No changes.\n']);
});

const step = (name: string, script: string, inputs: string): string =>
  `interfaces: { cloudify.interfaces.lifecycle: { ${name}: { implementation: ${script}, inputs: { ${inputs} } } } }`;

it('reads attributes when a script runs: runtime property, then property, then null', async () => {
  const ours = new Project({
    'set.sh': 'ctx instance runtime_properties mark "$mark"; echo "$mark sees $other" >> log',
    'blueprint.yaml': blueprint(
      [],
      `
node_templates:
  a: { type: cloudify.nodes.WebServer, ${step('create', 'set.sh', 'mark: A, other: { get_attribute: [b, mark] }')} }
  b:
    type: cloudify.nodes.Root
    relationships: [{ type: cloudify.relationships.depends_on, target: a }]
    ${step('create', 'set.sh', 'mark: B, other: { concat: [{ get_attribute: [a, mark] }, { get_attribute: [a, port] }] }')}
  c: { type: cloudify.nodes.Root, ${step('create', 'set.sh', 'mark: C, other: { get_attribute: [b, mark] }')} }
`,
    ),
  });
  await ours.apply();
  expect(ours.takeLines('log')).toEqual(['A sees None', 'B sees A80', 'C sees B']);
  expect(await ours.must('plan')).toBe('No changes.\n');
  ours.edit('blueprint.yaml', 'mark: B', 'mark: BB');
  await ours.apply();
  expect(ours.takeLines('log')).toEqual(['BB sees A80', 'C sees BB']);
});

it('merges what relationships write on their target, and keeps it when a source goes', async () => {
  const ours = new Project({
    'count.sh': `now=$(ctx target instance runtime_properties members 2> /dev/null || echo 0)
ctx target instance runtime_properties members "@$((\${now:-0} + by))"`,
    'blueprint.yaml': blueprint(
      [],
      `
node_templates:
  pool: { type: cloudify.nodes.LoadBalancer }
  web:
    type: cloudify.nodes.Root
    instances: { deploy: 5 }
    relationships:
      - type: cloudify.relationships.connected_to
        target: pool
        target_interfaces:
          cloudify.interfaces.relationship_lifecycle:
            establish: { implementation: count.sh, inputs: { by: 1, was: { get_attribute: [TARGET, members] } } }
            unlink: { implementation: count.sh, inputs: { by: -1 } }
outputs:
  members: { value: { get_attribute: [pool, members] } }
`,
    ),
  });
  await ours.apply();
  expect([await ours.output('members'), await ours.must('plan')]).toEqual(['5', 'No changes.\n']);
  ours.edit('blueprint.yaml', 'deploy: 5', 'deploy: 2');
  expect(await ours.apply()).toContain('~ members: 5 -> (known after apply)');
  expect([await ours.output('members'), await ours.must('plan')]).toEqual(['2', 'No changes.\n']);
});

it('resumes a failed install, and lets a broken teardown be mended', async () => {
  const ours = new Project({
    'log.sh': log,
    'start.sh': 'echo "no luck" >&2; exit 3',
    'stop.sh': 'exit 1',
    'blueprint.yaml': blueprint(
      [],
      `
node_templates:
  app:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle: { create: { implementation: log.sh, inputs: { who: app } }, start: start.sh, stop: stop.sh }
`,
    ),
  });
  expect(await ours.run('apply', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no luck[^]*at blueprint.yaml:\d+/),
  });
  ours.write('start.sh', 'echo started >> log');
  await ours.apply();
  expect(ours.takeLines('log')).toEqual(['app create', 'started']);

  expect((await ours.run('destroy', '--yes')).code).toBe(1);
  ours.write('stop.sh', 'echo stopped >> log');
  await ours.must('destroy', '--yes');
  expect([ours.takeLines('log'), await ours.addresses()]).toEqual([['stopped'], []]);
});

it.each([
  ['{ ip: 192.0.2.1 }', 'log.sh', 'It is meant for "vm"'],
  ['{ ip: 192.0.2.1, install_agent: false }', 'log.sh', 'It is meant for "vm"'],
  ['{ install_agent: false }', 'task.ps1', 'A PowerShell script'],
])(
  'refuses a script that it cannot run where it is meant to: %s, %s',
  async (properties, script, reason) => {
    const ours = new Project({
      [script]: log,
      'blueprint.yaml': blueprint(
        [],
        `
node_templates:
  vm: { type: cloudify.nodes.Compute, properties: ${properties} }
  app:
    type: cloudify.nodes.Root
    relationships: [{ type: cloudify.relationships.contained_in, target: vm }]
    ${step('create', script, '')}
`,
      ),
    });
    expect(await ours.run('apply', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(reason),
    });
    expect(ours.has('log')).toBe(false);
  },
);

describeWith(['local'], "scripts on a provider's node", () => {
  it('surround the resource, rerun alone when edited, and all rerun when it is replaced', async () => {
    const ours = new Project({
      'log.sh':
        'echo "$(ctx operation name | sed "s/.*\\.//") $(cat note.txt 2> /dev/null)" >> log',
      'blueprint.yaml': blueprint(
        ['local'],
        `
node_templates:
  note:
    type: local_file
    properties: { filename: note.txt, content: one }
    ${lifecycle('first', 'precreate start stop postdelete')}
`,
      ),
    });
    await ours.apply();
    expect(await ours.addresses()).toEqual([
      'local_file.note',
      'topoplan_operation.note',
      'topoplan_operation.note["before"]',
    ]);
    expect(ours.takeLines('log')).toEqual(['precreate ', 'start one']);
    ours.edit(
      'blueprint.yaml',
      'start: { implementation: log.sh, inputs: { who: first',
      'start: { implementation: log.sh, inputs: { who: second',
    );
    await ours.apply();
    expect(ours.takeLines('log')).toEqual(['stop one', 'start one']);
    ours.edit('blueprint.yaml', 'content: one', 'content: two');
    await ours.apply();
    expect(ours.takeLines('log')).toEqual(['stop one', 'postdelete ', 'precreate ', 'start two']);
    expect(await ours.must('plan')).toBe('No changes.\n');
  });
});
