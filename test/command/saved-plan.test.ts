import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeWith, pluginDir, providerExecutable } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

async function planned(): Promise<Project> {
  const ours = new Project({
    'app/write.sh': 'echo "$word $token" > result',
    'app/types.yaml': 'node_types:\n  Writer: { derived_from: cloudify.nodes.Root }\n',
    'app/blueprint.yaml': blueprint(
      [],
      `  - types.yaml
inputs: { word: {} }
node_templates:
  writer:
    type: Writer
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: write.sh, inputs: { word: { get_input: word }, token: { get_secret: token } } }
`,
    ),
  });
  ours.environment['TOPOPLAN_SECRET_token'] = 'first';
  await ours.must('plan', 'app', '-i', 'word=reviewed', '--out', 'saved');
  return ours;
}

it('is applied as it was reviewed, with the files gone, and only once', async () => {
  const ours = await planned();
  expect(await ours.must('show', 'saved')).toBe(
    await ours.must('plan', 'app', '-i', 'word=reviewed'),
  );
  ours.remove('app');
  await ours.must('apply', 'saved');
  expect(ours.read('result')).toBe('reviewed first\n');
  expect(await ours.run('apply', 'saved')).toMatchObject({
    code: 6,
    stderr: expect.stringContaining('state has changed'),
  });

  await ours.must('plan', '--destroy', '--out', 'ending');
  await ours.must('apply', 'ending');
  expect(await ours.addresses()).toEqual([]);
});

it.each([
  ['a secret has changed', { TOPOPLAN_SECRET_token: 'second' }, [], 6],
  ['a secret is missing', { TOPOPLAN_SECRET_token: undefined }, [], 6],
  ['the store is another', { TOPOPLAN_STATE: 'elsewhere' }, [], 6],
  ['the deployment is another', {}, ['-d', 'prod'], 6],
  ['inputs are given again', {}, ['-i', 'word=other'], 1],
  ['the passphrase is wrong', { TOPOPLAN_PASSPHRASE: 'wrong' }, [], 1],
])('is refused when %s', async (_case, environment, flags, code) => {
  const ours = await planned();
  Object.assign(ours.environment, environment);
  expect([(await ours.run('apply', 'saved', ...flags)).code, ours.has('result')]).toEqual([
    code,
    false,
  ]);
});

it.each(['conf/a.txt', '"conf/a.txt"'])('holds the %s that a script fetches', async (path) => {
  const ours = await planned();
  ours.write('app/write.sh', `cat "$(ctx download-resource ${path})" > result`);
  ours.write('app/conf/a.txt', 'reviewed');
  await ours.must('plan', 'app', '-i', 'word=x', '--out', 'saved');
  ours.write('app/conf/a.txt', 'edited');
  await ours.must('apply', 'saved');
  expect(ours.read('result')).toBe('reviewed');
});

it('is refused when it has been edited', async () => {
  const ours = await planned();
  ours.edit('saved', 'reviewed', 'tampered');
  expect(await ours.run('apply', 'saved')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('damaged or has been edited'),
  });
});

describeWith(['null'], 'a saved plan with a provider', () => {
  it.each([true, false])(
    'is stale once the provider differs (lock file kept: %s)',
    async (keepsLock) => {
      const ours = new Project({
        'blueprint.yaml': blueprint(['null'], 'node_templates:\n  a: { type: null_resource }\n'),
      });
      const folder = join('registry.terraform.io', 'hashicorp', 'null');
      cpSync(join(pluginDir, folder), ours.path('plugins', folder), {
        recursive: true,
        dereference: true,
      });
      Object.assign(ours.environment, {
        TOPOPLAN_PLUGIN_DIR: 'plugins',
        TOPOPLAN_HOME: ours.path('.home'),
      });
      await ours.must('plan', '--out', 'saved');
      appendFileSync(providerExecutable('null').replace(pluginDir, ours.path('plugins')), '\0');
      if (!keepsLock) ours.remove('topoplan.lock.json');
      expect([(await ours.run('apply', 'saved')).code, await ours.addresses()]).toEqual([6, []]);
    },
  );
});
