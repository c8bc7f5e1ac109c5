import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Cipher } from '../../src/state/cipher.js';
import { blueprint, finished, Project, until } from '../support/project.js';
import { onEachStore, openStore, projectOn } from '../support/stores.js';

const files = {
  'blueprint.yaml': blueprint(
    [],
    `node_templates:
  n: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: { implementation: run.sh, inputs: { v: { get_secret: token } } } } } }
outputs: { token: { value: { get_secret: token } } }
`,
  ),
  'run.sh': '[ ! -e hold ] || { touch started; while [ -e hold ]; do sleep 0.05; done; }',
  value: 'MARKER',
};

/** Two deployments and a shared secret. */
async function filled(ours: Project): Promise<Project> {
  await ours.must('secrets', 'set', 'token', '--file', 'value');
  await ours.apply();
  await ours.apply('-d', 'second');
  ours.environment['TOPOPLAN_NEW_PASSPHRASE'] = 'new';
  return ours;
}

/** Throws unless the new passphrase opens every ciphertext in the text, under one salt. */
function openAll(text: string): string[] {
  const salts = new Set(text.match(/v1:[\w+/=]{12}:v1:[\w+/=:]+/g));
  expect(salts.size).toBe(1);
  const cipher = new Cipher({ description: 'It', get: () => 'new' }, [...salts][0]);
  return (text.match(/v1:[\w+/]{16}:[\w+/=]+/g) ?? []).map((sealed) => cipher.open(sealed));
}

onEachStore([], (host) => {
  it('a rotation waits for no run, and covers snapshots, journals, history and secrets', async () => {
    const ours = await filled(await projectOn(host(), files));
    ours.write('hold', '');
    const run = ours.start('apply', '--yes', '-d', 'killed');
    const ended = finished(run);
    await until(() => ours.has('started'));
    expect(await ours.run('secrets', 'rotate')).toMatchObject({ code: 3 });
    run.kill('SIGKILL');
    ours.remove('hold');
    await ended;

    expect(await ours.json('secrets', 'rotate')).toEqual({
      deployments: ['default', 'killed', 'second'],
      secrets: 1,
      records: 3,
    });
    const store = await openStore(host(), ours.environment['TOPOPLAN_STATE'] ?? '');
    const texts: unknown[] = [];
    for (const name of await store.deployments()) {
      texts.push(await store.read(name));
      for (const revision of await store.records(name))
        texts.push(await store.record(name, revision));
    }
    expect(openAll(JSON.stringify(texts))).toContain('MARKER');
    expect((await ours.run('plan')).stderr).toContain('wrong-passphrase');
    ours.environment['TOPOPLAN_PASSPHRASE'] = 'new';
    expect(await ours.must('plan', '-d', 'second')).toBe('No changes.\n');
    expect(await ours.must('history', '-d', 'second')).toContain('secrets rotate');
    expect(await ours.run('plan', '-d', 'killed')).toMatchObject({ code: 4 });
  });
});

it('finishes a rotation that was killed, and leaves no older snapshot', async () => {
  const ours = await filled(new Project(files));
  const folder = '.topoplan/deployments';
  const [older, newer] = [`${folder}/default/00000001.json`, `${folder}/default/00000002.json`];
  cpSync(ours.path(older), ours.path('older'));
  const run = ours.start('secrets', 'rotate');
  const ended = finished(run);
  await until(() => ours.has(newer) || run.exitCode !== null);
  run.kill('SIGKILL');
  await ended;
  // As a kill inside the commit leaves it.
  cpSync(ours.path('older'), ours.path(older));

  await ours.must('secrets', 'rotate');
  expect(openAll(ours.storedText())).toContain('MARKER');
  ours.environment['TOPOPLAN_PASSPHRASE'] = 'new';
  expect(await ours.output('token')).toBe('MARKER');
});

it('writes nothing unless it can open everything', async () => {
  const ours = await filled(new Project(files));
  const sealed = (): unknown => ours.storedText().match(/v1:[\w+/=:]+/g);
  const before = sealed();
  ours.edit('.topoplan/deployments/second/00000001.json', '"resources"', '"edited"');
  expect(await ours.run('secrets', 'rotate')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/deployment "second".*Revision 1 of state is damaged/),
  });
  ours.environment['TOPOPLAN_PASSPHRASE'] = 'wrong';
  expect((await ours.run('secrets', 'rotate')).stderr).toContain('wrong-passphrase');
  expect(sealed()).toEqual(before);
});

it('passes over a damaged record of history, and can still import an earlier export', async () => {
  const ours = await filled(new Project(files));
  ours.write('backup.json', await ours.must('state', 'export'));
  ours.edit('.topoplan/deployments/second/history/00000001.record', '"apply"', '"edited"');
  expect(await ours.run('secrets', 'rotate')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('It stays under the old passphrase.'),
  });
  ours.remove('.topoplan/deployments/second');
  ours.environment['TOPOPLAN_PASSPHRASE'] = 'new';
  const words = ['state', 'import', 'backup.json', '--force'];
  expect((await ours.run(...words)).stderr).toContain('TOPOPLAN_IMPORT_PASSPHRASE');
  ours.environment['TOPOPLAN_IMPORT_PASSPHRASE'] = 'correct horse';
  await ours.must(...words);
  expect(openAll(ours.storedText())).toContain('MARKER');
  expect(await ours.actions()).toEqual({});
});

it('takes a folder from its generated key to a passphrase', async () => {
  const ours = new Project(files);
  ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
  await filled(ours);
  await ours.must('secrets', 'rotate');
  expect(openAll(ours.storedText())).toContain('MARKER');
  expect((await ours.run('plan')).stderr).toContain('wrong-passphrase');
});
