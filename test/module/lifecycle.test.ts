import { readdirSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { actionsIn, until, type PlanJson } from '../support/project.js';
import { code, part, withModule } from './setting.js';

const files = { 'net/main.tf': code, 'part/main.tf': part };
const config = `source: { location: net }\nvariables: { path: "HERE/note", mode: 0640, length: 2 }`;
const outputs = `
outputs:
  hex: { value: { get_attribute: [net, outputs, hex, value] } }
  id: { value: { get_attribute: [net, resources, main, instances, 0, attributes, hex] } }
  password: { value: { get_attribute: [net, outputs, password, value] } }
`;

describeWith(['tofu', 'local', 'random'], 'a Terraform module', () => {
  it('is planned as a child module, updated in place, and destroyed from state alone', async () => {
    const ours = withModule(config, files, outputs);
    await ours.must('plan', '--out', 'saved');
    const plan = await ours.json<PlanJson>('show', 'saved');
    expect(actionsIn(plan.resource_changes)).toEqual({
      'topoplan_module.net': 'create',
      'module.net.local_file.note': 'create',
      'module.net.module.part["a"].terraform_data.it': 'create',
      'module.net.module.part["b"].terraform_data.it': 'create',
      'module.net.random_id.main': 'create',
      'module.net.random_password.admin': 'create',
    });
    expect(plan.planned_values.root_module).toMatchObject({
      child_modules: [{ address: 'module.net' }],
    });
    const applied = await ours.run('apply', 'saved');
    expect(applied.stderr).toContain('Done: 6 created');
    expect([await ours.output('hex'), await ours.output('id')]).toEqual([
      ours.read('note'),
      ours.read('note'),
    ]);
    expect(statSync(ours.path('note')).mode & 0o777).toBe(0o640);
    expect(await ours.must('plan')).toBe('No changes.\n');

    ours.edit('blueprint.yaml', 'length: 2', 'length: 3, names: [a]');
    const shown = await ours.must('plan');
    expect(shown).toContain('-/+ replace module.net.random_id.main');
    expect(shown).toContain('Plan: 0 to create, 1 to update, 2 to replace, 1 to delete.');
    const password = await ours.output('password');
    const changed = await ours.must('plan', '--json');
    await ours.apply();
    expect([ours.read('note').length, await ours.output('password')]).toEqual([6, password]);
    expect(
      [applied.stdout, applied.stderr, shown, changed, ours.storedText()].join(),
    ).not.toContain(password);
    expect(readdirSync(ours.path('net'))).toEqual(['main.tf']);
    expect(readdirSync(ours.path('tmp'))).toEqual(['.keep']);

    for (const path of ['blueprint.yaml', 'net', 'part']) ours.remove(path);
    expect(await ours.must('destroy', '--yes')).toContain('- delete module.net.local_file.note');
    expect([ours.has('note'), await ours.addresses()]).toEqual([false, []]);
  });

  it('shows drift, stops where a saved plan no longer holds, and can be protected', async () => {
    const ours = withModule(config, files, '    lifecycle: { protect: true }');
    await ours.apply();
    ours.remove('note');
    expect((await ours.run('drift', '--detailed-exitcode')).code).toBe(2);
    expect(await ours.actions('--no-refresh')).toEqual({});
    expect(await ours.actions()).toMatchObject({ 'module.net.local_file.note': 'create' });
    ours.edit('blueprint.yaml', 'length: 2', 'length: 3');
    expect((await ours.run('plan')).stderr).toContain('would replace module.net.random_id.main');

    ours.edit('blueprint.yaml', 'length: 3', 'length: 2');
    ours.write('word', 'one');
    ours.write(
      'net/word.tf',
      `resource "terraform_data" "word" { input = file("${ours.path('word')}") }`,
    );
    await ours.must('plan', '--out', 'saved');
    ours.write('word', 'two');
    expect((await ours.run('apply', 'saved')).stderr).toContain(
      'It would now differ from the plan',
    );
    expect(ours.has('note')).toBe(false);
  });

  it('does not take what it looks for in another place for gone', async () => {
    const ours = withModule('source: net\nvariables: { path: "HERE/note" }', {
      'net/main.tf':
        'variable "path" {}\nresource "local_file" "it" {\nfilename = var.path\ncontent = "x"\n}\n',
    });
    await ours.apply();
    ours.remove('note');
    ours.environment['CLOUD_REGION'] = 'north';
    expect((await ours.run('plan')).stderr).toContain('this shell names another region');
    delete ours.environment['CLOUD_REGION'];
    ours.edit('blueprint.yaml', '/note', '/other');
    expect((await ours.run('plan', '--no-refresh')).stderr).toContain(
      'no longer finds local_file.it',
    );
    ours.edit(
      'blueprint.yaml',
      'source: net',
      'source: net\n        environment_variables: { CLOUD_REGION: north }',
    );
    expect(await ours.actions()).toMatchObject({ 'topoplan_module.net': 'delete,create' });
  });

  it('takes unknown variables at creation, and defers an update that has any', async () => {
    const ours = withModule(
      'source: part\nvariables: { name: { get_attribute: [word, said] } }',
      { 'part/main.tf': part, 'say.sh': 'ctx instance runtime_properties said one\n' },
      '  word: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: say.sh } } }',
    );
    ours.write(
      'no-one.mjs',
      `export default { name: 'words', rules: { 'no-one': { level: 'mandatory', types: ['terraform_data'],
      check: ({ after }) => (after?.input === 'one' ? 'It says one.' : undefined) } } };`,
    );
    const denied = await ours.run('apply', '--yes', '--analyzer', './no-one.mjs');
    expect([denied.code, denied.stderr]).toEqual([
      5,
      expect.stringContaining('module.net.terraform_data.it'),
    ]);
    await ours.apply();
    ours.edit('say.sh', 'one', 'two');
    expect((await ours.run('apply', '--yes')).code).toBe(7);
    expect(await ours.actions()).toMatchObject({ 'module.net.terraform_data.it': 'update' });
  });

  it('keeps what a failed apply made, and is pending after a kill', async () => {
    const ours = withModule('source: net\nvariables: { here: "HERE" }', {
      'net/main.tf': `
variable "here" {}
resource "random_id" "first" { byte_length = 4 }
resource "terraform_data" "second" {
  input = random_id.first.hex
  provisioner "local-exec" { command = "sh '\${var.here}/step.sh' '\${var.here}'" }
}`,
      'step.sh': 'exit 3\n',
    });
    expect((await ours.run('apply', '--yes')).stderr).toContain('exit status 3');
    const left = {
      'topoplan_module.net': 'update',
      'module.net.terraform_data.second': 'delete,create',
    };
    expect(await ours.actions()).toEqual(left);

    ours.write('step.sh', 'touch "$1/started"; sleep 60\n');
    const running = ours.start('apply', '--yes');
    await until(() => ours.has('started'));
    running.kill('SIGKILL');
    await expect.poll(() => readdirSync(ours.path('tmp')), { timeout: 30_000 }).toEqual(['.keep']);
    expect((await ours.run('plan')).code).toBe(4);
    await ours.must('recover', '--rerun', 'net');
    ours.write('step.sh', '');
    await ours.apply();
    expect(await ours.must('plan')).toBe('No changes.\n');
  });
});
