import { once } from 'node:events';
import { expect, test } from 'vitest';
import { sharedSecrets } from '../../src/model/store.js';
import { describeWith } from '../support/programs.js';
import { actionsIn, Project, until, type PlanJson } from '../support/project.js';
import {
  filesUnder,
  onEachStore,
  openStore,
  projectOn,
  startHost,
  stateOf,
} from '../support/stores.js';
import { outputsOf, projectWith, refusal, secretNames, utilities } from './nodes.js';

const password = (properties: string, name = 'password'): string => `
  ${name}: {type: cloudify.nodes.PasswordSecret, properties: {${properties}}}`;

const writer = (properties: string): string => `
  writer: {type: cloudify.nodes.secrets.Writer, properties: {${properties}}}`;

const reading = (name: string): string => `
outputs:
  read: {value: {get_secret: ${name}}}`;

const user = `
  user:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: &use {implementation: use.sh, inputs: {given: {get_secret: db}}}
        delete: *use`;

const useScript = { 'use.sh': 'printf "%s\\n" "$given" >> used\n' };

onEachStore([], (host) => {
  test('parallel steps write secrets that get_secret reads, from a saved plan to destroy', async () => {
    const nodes =
      user + password('secret_name: db') + writer('entries: {a: first, b: {c: [second]}}');
    const project = await projectOn(host(), {
      'blueprint.yaml': utilities(nodes + reading('[b, c, 0]')),
      ...useScript,
    });
    await project.must('plan', '--out', 'saved');
    await project.must('apply', 'saved');
    expect(await secretNames(project)).toEqual(['a', 'b', 'db']);
    expect(await project.output('read')).toBe('second');
    await project.must('destroy', '--yes');
    const [made, ...others] = project.takeLines('used');
    expect(made).toHaveLength(8);
    expect(others).toEqual([made]);
    expect(await secretNames(project)).toEqual([]);
  });
});

test('a password follows its rules, is put back after drift, and outlives a rotation', async () => {
  const rules = 'secret_name: db, length: 30, digits: 28, uppercase: 2, symbols: -1';
  const project = projectWith(user + password(rules), useScript);
  project.environment['TOPOPLAN_SECRET_db'] = 'from the environment';
  expect((await project.run('apply', '--yes')).stderr).toContain('TOPOPLAN_SECRET_db is not used');
  delete project.environment['TOPOPLAN_SECRET_db'];
  const [made = ''] = project.takeLines('used');
  expect(made.replace(/\d/g, '')).toMatch(/^[A-Z]{2}$/);
  expect(made).toHaveLength(30);
  expect(project.storedText()).not.toContain(made);

  await project.feed('by hand', 'secrets', 'set', 'db');
  const plan = await project.json<PlanJson>('plan');
  expect(plan.resource_drift?.[0]?.change.after).toMatchObject({ secrets: { db: 'changed' } });
  expect(actionsIn(plan.resource_changes)).toEqual({ 'topoplan_password.password': 'update' });
  project.environment['TOPOPLAN_NEW_PASSPHRASE'] = 'battery staple';
  await project.must('secrets', 'rotate');
  project.environment['TOPOPLAN_PASSPHRASE'] = 'battery staple';
  await project.apply();
  project.write('other.yaml', utilities(` {}${reading('db')}`));
  await project.apply('other.yaml', '-d', 'other');
  expect(await outputsOf(project, '-d', 'other')).toEqual({ read: made });

  project.edit('blueprint.yaml', 'length: 30', 'length: 31');
  await project.apply();
  expect(project.takeLines('used').map((it) => it === made || it.length)).toEqual([true, 31]);
});

test("someone else's secret is overwritten only on request, and never removed", async () => {
  const project = projectWith(writer('entries: {token: new-one}, variant: lab'));
  await project.feed('old-one', 'secrets', 'set', 'token__lab');
  expect(await refusal(project)).toContain('"token__lab" that this node did not write');
  project.edit('blueprint.yaml', 'variant', 'update_if_exists: true, variant');
  expect(await project.apply()).toContain('overwritten');
  await project.must('destroy', '--yes');

  const reader = `
  reader: {type: cloudify.nodes.secrets.Reader, properties: {keys: [token], variant: lab}}
outputs:
  read: {value: {get_attribute: [reader, data, token, value]}}`;
  project.write(
    'blueprint.yaml',
    utilities(writer('entries: {kept: here}, do_not_delete: true') + reader),
  );
  await project.apply();
  expect(await project.output('read')).toBe('new-one');
  await project.must('destroy', '--yes');
  expect(await secretNames(project)).toEqual(['kept', 'token__lab']);
});

test('an imported password stays, until someone removes its secret and sets their own', async () => {
  const project = projectWith(password('secret_name: db') + reading('db'));
  await project.feed('from Cloudify', 'secrets', 'set', 'db');
  await project.must('import', 'password', 'db');
  await project.apply();
  expect(await project.output('read')).toBe('from Cloudify');
  await project.must('secrets', 'rm', 'db');
  await project.feed('theirs now', 'secrets', 'set', 'db');
  await project.must('destroy', '--yes');
  expect(await secretNames(project)).toEqual(['db']);
});

test('a secret that is still read does not go with its node', async () => {
  const project = projectWith(password('secret_name: db') + reading('db'));
  await project.apply();
  project.edit('blueprint.yaml', 'secret_name: db', 'secret_name: other');
  expect(await refusal(project)).toContain('no node writes now');
  await project.must('state', 'rm', 'password');
  expect(await project.actions()).toEqual({ 'topoplan_password.password': 'create' });
});

test("a Component and its parent read each other's secrets", async () => {
  const child = `
  child:
    type: cloudify.nodes.Component
    properties:
      resource_config: {blueprint: {id: child, external_resource: true}}`;
  const project = projectWith(child + password('secret_name: db') + reading('inner'), {
    'topoplan.yaml': 'blueprints: {child: child/blueprint.yaml}',
    'child/blueprint.yaml': utilities(user + writer('entries: {inner: {get_secret: db}}')),
    'child/use.sh': useScript['use.sh'],
  });
  await project.apply();
  expect(project.takeLines('used')).toEqual([await project.output('read')]);
  expect(await project.actions()).toEqual({});
});

test('nodes share a name only if each of them uses what exists', async () => {
  const shared = 'secret_name: db, use_secret_if_exists: true';
  const outputs = `${reading('db')}\n  second: {value: {get_attribute: [second, password]}}`;
  const project = projectWith(password(shared) + password('secret_name: db', 'second') + outputs);
  expect(await refusal(project)).toContain('writes a secret of the same name');
  project.write(
    'blueprint.yaml',
    utilities(password(shared) + password(shared, 'second') + outputs),
  );
  await project.apply();
  const { read, second } = await outputsOf(project);
  expect(second).toBe(read);
  expect(await project.actions()).toEqual({});
});

test('a run that is killed before it stores a secret keeps the password that it has made', async () => {
  const host = await startHost('folder');
  const project = await projectOn(host, {
    'blueprint.yaml': utilities(password('secret_name: db')),
  });
  await project.feed('settles the key', 'secrets', 'set', 'first');
  const lease = await (await openStore(host, stateOf(project))).lock(sharedSecrets, 'a test');
  const run = project.start('apply', '--yes');
  await until(() => [...filesUnder(stateOf(project)).values()].join().includes('missing'));
  run.kill('SIGKILL');
  await once(run, 'close');
  await lease.release();

  expect(await project.actions()).toEqual({ 'topoplan_password.password': 'update' });
  await project.apply();
  expect(await secretNames(project)).toEqual(['db', 'first']);
  await host.stop();
});

describeWith(['random'], 'a name that only apply can tell', () => {
  const suffix = `
  suffix: {type: random_id, properties: {byte_length: 4, keepers: {name: db}}}`;
  const projectOf = (rest: string): Project =>
    new Project({ 'blueprint.yaml': utilities(suffix + rest, ['random']) });

  test("is matched by its spelling, or by the writer's attribute", async () => {
    const name = '{concat: [db-, {get_attribute: [suffix, hex]}]}';
    const byAttribute =
      '\n  again: {value: {get_secret: {get_attribute: [password, secret_name]}}}';
    const project = projectOf(password(`secret_name: ${name}`) + reading(name) + byAttribute);
    await project.apply();
    const { read, again } = await outputsOf(project);
    expect([read?.length, again]).toEqual([8, read]);
    expect(await secretNames(project)).toEqual([expect.stringMatching(/^db-[\da-f]{8}$/)]);
  });

  test('is refused where it turns out to be one that a node writes', async () => {
    const project = projectOf(
      password('secret_name: db') + reading('{get_attribute: [suffix, keepers, name]}'),
    );
    expect(await refusal(project)).toContain('is one that a node writes');
  });
});

describeWith(['tls'], "a provider's settings", () => {
  test('wait for the secret that they read, and have it at destroy without the blueprint', async () => {
    const nodes = `
  key: {type: tls_private_key, properties: {algorithm: ED25519}, provider: {proxy: {url: "http://127.0.0.1:9", username: me, password: {get_secret: db}}}}`;
    const project = new Project({
      'blueprint.yaml': utilities(nodes + password('secret_name: db'), ['tls']),
    });
    await project.apply();
    expect(await project.actions()).toEqual({});
    project.remove('blueprint.yaml');
    await project.must('destroy', '--yes');
    expect(await project.addresses()).toEqual([]);
  });
});
