import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Project } from '../support/project.js';

// docs/day-two.md says how each of these orders was taken from Cloudify.
const steps = (who: string, names: string): string[] =>
  names.split(' ').map((it) => `${who} ${it}`);
const installApp = [
  'server create',
  ...steps('app', 'validation.create precreate create'),
  'app>db preconfigure',
  'app configure',
  'app>db postconfigure',
  ...steps('app', 'start poststart'),
  'app>db establish',
];
const uninstallApp = [
  ...steps('app', 'validation.delete prestop stop'),
  'app>db unlink',
  ...steps('app', 'delete postdelete'),
  ...steps('server', 'stop delete'),
];
const link = steps('balancer>app', 'preconfigure postconfigure establish');

async function installed(): Promise<{
  ours: Project;
  after: (...words: string[]) => Promise<string[]>;
}> {
  const read = (name: string): [string, string] => [
    name,
    readFileSync(join(import.meta.dirname, '..', 'fixtures', 'order', name), 'utf8'),
  ];
  const ours = new Project(Object.fromEntries(['blueprint.yaml', 'log.sh'].map(read)));
  ours.environment['ORDER_LOG'] = ours.path('log');
  const after = async (...words: string[]): Promise<string[]> => {
    await ours.must(...words, '--yes');
    return ours.takeLines('log');
  };
  expect(await after('install')).toEqual(['db create', ...installApp, 'balancer create', ...link]);
  return { ours, after };
}

it("installs, scales and uninstalls in Cloudify's order", async () => {
  const { ours, after } = await installed();
  expect(await after('scale', 'tier', '2')).toEqual([...installApp, 'balancer>app establish']);
  expect(await ours.must('plan')).toBe('No changes.\n');
  expect(await after('scale', 'tier', '1')).toEqual(['balancer>app unlink', ...uninstallApp]);
  expect(await ours.must('plan')).toBe('No changes.\n');
  expect(await after('uninstall')).toEqual([
    'balancer stop',
    'balancer>app unlink',
    'balancer delete',
    ...uninstallApp,
    ...steps('db', 'stop delete'),
  ]);
});

it("updates, reinstalls and heals in Cloudify's order", async () => {
  const { ours, after } = await installed();
  const updates = 'preupdate update postupdate update_config update_apply update_postapply';
  expect(await ours.must('plan', '-i', 'release=two')).toContain(
    `runs on this machine: ${updates.replaceAll(' ', ', ')}`,
  );
  expect(await after('apply', '-i', 'release=two')).toEqual(steps('app', updates));
  expect(await after('apply', '-i', 'release=two;engine=two')).toEqual([
    'app>db unlink',
    ...steps('db', 'stop delete create'),
    'app>db establish',
  ]);
  expect(await after('heal', 'server', '-i', 'release=two;engine=two')).toEqual([
    'balancer>app unlink',
    ...uninstallApp,
    ...installApp,
    'balancer>app establish',
  ]);
  expect(await ours.must('plan', '-i', 'release=two;engine=two')).toBe('No changes.\n');
});

it('unlinks a relationship that is removed, and establishes one that is added', async () => {
  const { ours, after } = await installed();
  ours.edit('blueprint.yaml', '[{ type: linked, target: app }]', '[{ type: linked, target: db }]');
  const { stderr } = await ours.run('plan');
  expect(stderr).toMatch(/preconfigure and postconfigure will not run for db_\w+/);
  expect(await after('apply')).toEqual(['balancer>app unlink', 'balancer>db establish']);
});
