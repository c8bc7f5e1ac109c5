import { appendFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Project } from '../support/project.js';

async function starter(): Promise<Project> {
  const ours = new Project();
  await ours.must('init');
  return ours;
}

it('starts a project that applies, and does not overwrite it', async () => {
  const ours = await starter();
  ours.edit('blueprint.yaml', 'Hello from topoplan', 'Edited');
  await ours.must('init');
  await ours.must('install', '--yes');
  expect(ours.read((await ours.output('path')).split('/').at(-1) ?? '')).toBe('Edited\n');
});

it('needs --yes where there is no terminal', async () => {
  const ours = await starter();
  expect(await ours.run('apply')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--yes'),
  });
  expect(await ours.addresses()).toEqual([]);
});

it('prints an event a line, in sequence, with --json', async () => {
  const lines = (await (await starter()).apply('--json')).trim().split('\n');
  const events = lines.map((line) => JSON.parse(line) as { kind: string; sequence: number });
  expect(events.map(({ kind }) => kind)).toEqual([
    'planned',
    'analyzed',
    'step-started',
    'log',
    'step-finished',
    'finished',
  ]);
  expect(events.map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6]);
});

it('lets flags beat the environment, which beats the manifest', async () => {
  const ours = await starter();
  ours.write('prod.yaml', 'greeting: From the manifest\n');
  ours.write(
    'topoplan.yaml',
    'state: shared\ndeployments:\n  prod: { inputs: [prod.yaml], state: manifest }\n',
  );
  expect(await ours.apply('-d', 'prod')).toContain('From the manifest');
  ours.environment['TOPOPLAN_STATE'] = 'environment';
  expect(await ours.apply('-d', 'prod', '-i', 'greeting=From a flag')).toContain('From a flag');
  await ours.apply('-d', 'prod', '--state', 'flag');
  const stores = ['shared', 'manifest', 'environment', 'flag'];
  expect(stores.filter((store) => ours.has(`${store}/deployments/prod`))).toEqual(stores.slice(1));
});

it('takes no empty variable for the default store, and warns of destroying what never was', async () => {
  const ours = await starter();
  expect(await ours.run('destroy', '-d', 'prdo')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('has no deployment "prdo"'),
  });
  ours.environment['TOPOPLAN_STATE'] = '';
  expect((await ours.run('apply', '--yes')).stderr).toContain('TOPOPLAN_STATE is empty');
});

it('works from another folder with -C, before or after the command', async () => {
  const [ours, elsewhere] = [await starter(), new Project()];
  await elsewhere.must('-C', ours.folder, 'apply', '--yes');
  expect(await elsewhere.must('plan', '-C', ours.folder)).toMatch(/^No changes.\n/);
});

it.each([
  ['sensitive_input: [greeting]', 'Did you mean "sensitive_inputs"?'],
  ['sensitive_inputs: [greting]', 'Did you mean "greeting"?'],
  ['deployments: { default: { input: [a] } }', 'Did you mean "inputs"?'],
  ['state: [a]', 'state must be text.\n  at topoplan.yaml:1:'],
  ['state: mysql://user:hunter2@db/x', 'keeps no state in a mysql:// store.'],
  ['- a', 'must be a map'],
])('refuses the manifest %s', async (manifest, explanation) => {
  const ours = await starter();
  ours.write('topoplan.yaml', manifest);
  expect(await ours.run('plan')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(explanation),
  });
});

it.each([
  [['plan', '--targt', 'a'], '--target'],
  [['plan', '--parallelism', '0'], 'whole number'],
  [['plan', '-d', '../up'], 'cannot name a deployment'],
  [['plan', '-i', 'absent.yaml'], 'no inputs file "absent.yaml"'],
  [['plan', '-i', 'greting=x'], 'Did you mean "greeting"?'],
  [['plan', 'absent.yaml'], 'no blueprint at absent.yaml'],
  [['plan', '-C', 'absent'], 'no folder'],
  [['show', 'blueprint.yaml'], 'is not JSON'],
  [['plan', '--out', 'blueprint.yaml'], 'is no saved plan'],
  [['plan', '--state', ''], '--state is empty'],
  [['drift', '-d', 'prdo'], 'has no deployment "prdo"'],
  [['output', 'absent'], 'no output "absent"'],
  [['state', 'rm', 'absent'], 'No resource matches'],
])('explains %j', async (words, explanation) => {
  const { code, stdout, stderr } = await (await starter()).run(...words);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain(explanation);
});

it('colours a plan only when asked to, and keeps control characters out of it', async () => {
  const ours = await starter();
  const plan = (...flags: string[]): Promise<string> =>
    ours.must('plan', '-i', 'greeting=\u001b[2Jx\ny', ...flags);
  expect(await plan()).not.toContain('\u001b');
  ours.environment['FORCE_COLOR'] = '1';
  expect(await plan()).toContain('\u001b[32m+ create');
  expect(await plan('--no-color')).not.toContain('\u001b');
});

it('forgets a resource on request, and leaves it in place', async () => {
  const ours = await starter();
  await ours.apply();
  const file = (await ours.output('path')).split('/').at(-1) ?? '';
  await ours.must('state', 'rm', 'note');
  expect([await ours.addresses(), ours.has(file)]).toEqual([[], true]);
});

it('passes over a torn last entry, and never overwrites a damaged snapshot', async () => {
  const ours = await starter();
  await ours.apply();
  appendFileSync(
    ours.path('.topoplan/deployments/default/00000001.journal'),
    '0123 {"format":1,"ent',
  );
  await ours.apply('-i', 'greeting=again');
  expect(await ours.must('plan', '-i', 'greeting=again')).toMatch(/^No changes.\n/);

  const snapshot = '.topoplan/deployments/default/00000003.json';
  const damaged = ours.read(snapshot).slice(0, 500);
  ours.write(snapshot, damaged);
  expect(await ours.run('apply', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('error[damaged-state]'),
  });
  expect(ours.read(snapshot)).toBe(damaged);
});
