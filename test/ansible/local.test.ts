import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { ansibleProject, localSources, play, run, sets } from './fixture.js';

const executor = (properties: string, rest = ''): string => `node_templates:
  app:
    type: cloudify.nodes.ansible.Executor
    properties: {sources: ${localSources}, ${properties}}
${rest}`;
const output = (name: string): string =>
  `outputs: {${name}: {value: {get_attribute: [app, ${name}]}}}\n`;
const replaced = { 'topoplan_operation.app': 'delete,create' };

describeWith(['remote'], 'playbooks on this machine', () => {
  it('keeps inputs as data, and uninstalls from state alone', async () => {
    const stop = `    interfaces:
      cloudify.interfaces.lifecycle:
        stop: {implementation: ${run}, inputs: {playbook_path: plays/stop.yml}}
`;
    const data = 'run_data: {given: {get_input: text}, own: "{{ 1 + 1 }}", version: 5.0}';
    const project = ansibleProject(
      `inputs: {text: {default: "{{ 6 * 7 }}"}}\n${executor(`playbook_path: plays/start.yml, ${data}`, stop)}${output('seen')}`,
      {
        'plays/start.yml': `\uFEFF${play(sets('seen.all', '{{ given }} {{ own }} {{ version }}')).replaceAll('\n', '\r\n')}`,
        'plays/stop.yml': play(`copy: {content: gone, dest: "{{ lookup('env', 'OUT') }}/stopped"}`),
      },
    );
    await project.apply();
    expect(JSON.parse(await project.output('seen'))).toEqual({ all: '{{ 6 * 7 }} 2 5.0' });
    expect(await project.actions()).toEqual({});

    project.edit('plays/stop.yml', 'gone', 'away');
    expect(await project.actions()).toEqual({ 'topoplan_operation.app': 'update' });
    project.remove('plays');
    project.remove('blueprint.yaml');
    await project.must('destroy', '--yes');
    expect(project.read('stopped')).toBe('gone');
  });

  it('takes only what a playbook names from the top folder, and a saved plan carries it', async () => {
    const project = ansibleProject(
      executor('playbook_path: site.yml, auto_tags: true') + output('order'),
      {
        'site.yml': play(
          `{${sets('order', "{{ lookup('file', 'note.txt') }}")}, tags: b}`,
          `{${sets('order', 'late')}, tags: a}`,
          `{${sets('order', "{{ lookup('file', 'note.txt') }}")}, tags: b}`,
        ),
        'note.txt': 'early',
        'prod.yaml': 'password: lying-around',
      },
    );
    await project.must('plan', '--out', 'saved');
    project.remove('site.yml');
    await project.apply('saved');
    expect(await project.output('order')).toBe('late');
    // History has the blueprint's files, and comes before the resources.
    const state = await project.must('state', 'export');
    expect(state.slice(state.indexOf('pulumi:providers:topoplan'))).not.toContain(btoa('early'));
    expect(project.storedText()).toContain(btoa('early'));
    expect(project.storedText()).not.toContain(btoa('password: lying-around'));
  });

  it('plans a change for a file that the playbook reads, and for no other', async () => {
    const project = ansibleProject(executor('playbook_path: site.yml'), {
      'site.yml': play(sets('note', "{{ lookup('file', 'note.txt') }}")),
      'files/note.txt': 'one',
      'files/other.txt': 'one',
    });
    await project.apply();
    project.write('files/other.txt', 'two');
    expect(await project.actions()).toEqual({});
    project.write('files/note.txt', 'two');
    expect(await project.actions()).toEqual(replaced);
  });

  it('refuses at plan what it cannot carry out, and a missing Ansible only there', async () => {
    const wrong = 'options_config: {step: true}, additional_args: {get_secret: word}';
    const project = ansibleProject(executor(`playbook_path: site.yml, ${wrong}`), {
      'site.yml': play('ping:'),
    });
    project.environment['TOPOPLAN_SECRET_word'] = 'hush-hush';
    const { stderr } = await project.run('plan');
    expect(stderr).toContain('The Ansible option step is not supported.');
    expect(stderr).toContain("A secret in Ansible's additional_args");

    project.edit('blueprint.yaml', wrong, 'extra_packages: [jinja2, absent-thing==1]');
    expect((await project.run('plan')).stderr).toContain(
      'lacks these extra_packages: absent-thing==1.',
    );
    project.environment['PATH'] = project.path('none');
    expect((await project.run('plan')).stderr).toContain('ansible-playbook is not on PATH.');
    expect(await project.json('audit', '.')).toMatchObject({ blueprints: [{ status: 'ready' }] });
  });

  it('ends a playbook at its time limit', async () => {
    const limit = '    interfaces: {cloudify.interfaces.lifecycle: {start: {timeout: 5}}}\n';
    const project = ansibleProject(executor('playbook_path: site.yml', limit), {
      'site.yml': play('raw: echo $$ > "$OUT/pid"; exec sleep 40'),
    });
    expect((await project.run('apply', '--yes')).stderr).toContain('timed out after 5 s');
    const pid = project.has('pid') ? project.read('pid').trim() : undefined;
    const state = pid && spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout;
    expect(state ?? '').toMatch(/^\s*(Z.*)?\s*$/);
  });
});
