import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project, until } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';

interface Status {
  pending: { address: string; operation: string }[];
  lock: { pid: number } | null;
}

describeWith(['local'], 'kill -9 halfway through 200 creates', () => {
  it.each([30, 70, 100])('forgets nothing when %i files exist', async (count) => {
    const nodes = Array.from(
      { length: 200 },
      (_, n) => `  f${n}: { type: local_file, properties: { filename: out/f${n}, content: x } }\n`,
    );
    const ours = new Project({
      'blueprint.yaml': blueprint(['local'], `node_templates:\n${nodes.join('')}`),
    });
    const files = (): string[] => (ours.has('out') ? readdirSync(ours.path('out')) : []);
    const child = ours.start('apply', '--yes');
    const ended = finished(child);
    await until(() => files().length >= count);
    child.kill('SIGKILL');
    await ended;

    const { pending, lock } = await ours.json<Status>('status');
    const stored = await ours.addresses();
    const tracked = new Set([...stored, ...pending.map(({ address }) => address)]);
    expect(files().filter((name) => !tracked.has(`local_file.${name}`))).toEqual([]);
    expect([stored.length < 200, pending.length <= 10, lock]).toEqual([true, true, null]);
    expect(pulumiFaults(await ours.must('state', 'export'))).toEqual([]);

    expect((await ours.run('plan')).code).toBe(pending.length > 0 ? 4 : 0);
    await ours.must('recover', ...pending.flatMap(({ address }) => ['--not-created', address]));
    await ours.apply();
    expect([files().length, await ours.must('plan')]).toEqual([200, 'No changes.\n']);
  });
});

/** `first` waits until the file `go` exists, and `second` comes after it. */
function waiting(): Project {
  const node = (script: string): string =>
    `type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: ${script} } }`;
  return new Project({
    'wait.sh': 'touch started; while [ -e started ] && [ ! -e go ]; do sleep 0.02; done',
    'second.sh': 'touch second',
    'blueprint.yaml': blueprint(
      [],
      `
node_templates:
  first: { ${node('wait.sh')} }
  second: { ${node('second.sh')}, relationships: [{ type: cloudify.relationships.depends_on, target: first }] }
`,
    ),
  });
}

async function startWaiting(ours: Project) {
  const child = ours.start('apply', '--yes');
  const ended = finished(child);
  let stderr = '';
  child.stderr?.on('data', (text: string) => (stderr += text));
  await until(() => ours.has('started'));
  const interrupt = async (signal: NodeJS.Signals): Promise<void> => {
    child.kill(signal);
    await until(() => stderr.includes('Stopping'));
  };
  return { child, ended, interrupt };
}

it.each(['SIGINT', 'SIGTERM'] as const)(
  'finishes and records what is in flight on %s',
  async (signal) => {
    const ours = waiting();
    const { ended, interrupt } = await startWaiting(ours);
    await interrupt(signal);
    ours.write('go', '');
    expect(await ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('error[interrupted]'),
    });
    expect([await ours.addresses(), ours.has('second')]).toEqual([
      ['topoplan_operation.first'],
      false,
    ]);
    expect(await ours.json('status')).toMatchObject({ pending: [], lock: null });
  },
);

it("stops between a node's scripts, says where, and resumes there", async () => {
  const ours = waiting();
  ours.write('start.sh', 'echo start >> ran');
  ours.edit('blueprint.yaml', 'create: wait.sh', 'create: wait.sh, start: start.sh');
  const { ended, interrupt } = await startWaiting(ours);
  await interrupt('SIGTERM');
  ours.write('go', '');
  expect((await ended).stderr).toContain('interrupted before start');
  expect(ours.has('ran')).toBe(false);
  expect(await ours.must('status')).toContain(
    'part way through:\n  topoplan_operation.first, at start\n',
  );
  expect(await ours.json('status', '-d', 'other')).toMatchObject({ others: ['default'] });
  ours.remove('started');
  await ours.apply();
  expect([ours.read('ran'), ours.has('started')]).toEqual(['start\n', false]);
});

it('stops at once on a second signal, and still knows of the step', async () => {
  const ours = waiting();
  const { child, ended, interrupt } = await startWaiting(ours);
  await interrupt('SIGINT');
  child.kill('SIGINT');
  expect((await ended).code).toBe(1);
  expect(await ours.actions()).toEqual({
    'topoplan_operation.first': 'update',
    'topoplan_operation.second': 'create',
  });
});

it('asks before it repeats a script that was killed', async () => {
  const ours = waiting();
  const { child, ended } = await startWaiting(ours);
  child.kill('SIGKILL');
  ours.write('go', '');
  await ended;
  const refused = await ours.run('apply', '--yes');
  expect(refused).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('topoplan recover --rerun topoplan_operation.first'),
  });
  await ours.must('recover', '--rerun', 'topoplan_operation.first');
  await ours.apply();
  expect(ours.has('second')).toBe(true);
});

it('lets one run at a time change a deployment', async () => {
  const ours = waiting();
  const { child, ended } = await startWaiting(ours);
  const patient = ours.run('apply', '--yes', '--lock-timeout', '2m');
  expect(await ours.run('apply', '--yes')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(`process ${child.pid}`),
  });
  expect((await ours.run('plan')).code).toBe(3);
  expect((await ours.json<Status>('status')).lock?.pid).toBe(child.pid);
  expect((await ours.run('plan', '-d', 'other')).code).toBe(0);
  ours.write('go', '');
  expect([(await ended).code, await patient]).toMatchObject([
    0,
    { code: 0, stdout: 'No changes.\n' },
  ]);
});

it('carries on when its reader goes away', async () => {
  const ours = waiting();
  const { child, ended } = await startWaiting(ours);
  child.stdout?.destroy();
  child.stderr?.destroy();
  ours.write('go', '');
  expect([(await ended).code, ours.has('second')]).toEqual([0, true]);
});

describeWith(['random'], 'a creation whose end was never recorded', () => {
  it('is adopted by its id', async () => {
    const ours = new Project({
      'keep.sh': 'head -n 1 .topoplan/deployments/default/*.journal > begun',
      'blueprint.yaml': blueprint(
        ['random'],
        `
node_templates:
  a:
    type: random_id
    properties: { byte_length: 4 }
    interfaces: { cloudify.interfaces.lifecycle: { start: keep.sh } }
outputs: { id: { value: { get_attribute: [a, id] } } }
`,
      ),
    });
    await ours.apply();
    const id = await ours.output('id');
    // The store as a kill between the provider's answer and its record would have left it.
    ours.remove('.topoplan/deployments/default/00000001.json');
    ours.remove('.topoplan/deployments/default/history');
    ours.write('.topoplan/deployments/default/00000000.journal', ours.read('begun'));
    expect((await ours.run('plan')).code).toBe(4);
    await ours.must('recover', '--adopt', `random_id.a=${id}`);
    expect(await ours.actions()).toEqual({ 'topoplan_operation.a': 'create' });
    await ours.apply();
    expect(await ours.output('id')).toBe(id);
  });
});
