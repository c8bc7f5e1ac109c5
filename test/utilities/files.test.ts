import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../support/programs.js';
import { startSshd } from '../support/sshd.js';
import { projectWith, refusal } from './nodes.js';

const { uid, gid } = userInfo();

function file(config: string): string {
  return `
  file:
    type: cloudify.nodes.File
    properties:
      resource_config: {resource_path: source, file_path: made, owner: "${uid}:${gid}", ${config}}`;
}

test('a File is rendered, shows its changes, and is put right after drift', async () => {
  const project = projectWith(file('mode: 0640, template_variables: {port: 80}'), {
    source: 'port {{ port }}\n',
  });
  await project.apply();
  expect(project.read('made')).toBe('port 80');
  expect(statSync(project.path('made')).mode & 0o777).toBe(0o640);
  project.edit('blueprint.yaml', '0640', '640');
  expect(await project.actions()).toEqual({});

  project.write('made', 'by hand');
  chmodSync(project.path('made'), 0o666);
  project.edit('blueprint.yaml', 'port: 80', 'port: 81');
  const { resource_drift: drift, resource_changes: changes } = await project.plan();
  expect(drift?.[0]?.change.after).toMatchObject({ content: 'by hand', mode: '666' });
  expect(changes[0]?.change.after).toMatchObject({ content: 'port 81', mode: '640' });
  await project.apply();
  expect(project.read('made')).toBe('port 81');
  await project.must('destroy', '--yes');
  expect(project.has('made')).toBe(false);
});

test('a File copies bytes, and replaces a file that was there only once that is imported', async () => {
  const project = projectWith(file('mode: 600'), { made: 'theirs' });
  const bytes = Buffer.of(0xff, 0, 13, 10);
  writeFileSync(project.path('source'), bytes);
  expect(await refusal(project)).toContain('this node did not write it');
  await project.must('import', 'file', 'made');
  await project.apply();
  expect(readFileSync(project.path('made'))).toEqual(bytes);
  expect(await project.actions()).toEqual({});
});

test('allow_failure lets a missing source pass, and nothing else', async () => {
  const project = projectWith(file('mode: 999, allow_failure: true'));
  expect((await project.run('plan')).stderr).toContain('Nothing is written');
  project.write('source', '');
  expect(await refusal(project)).toContain('mode must be in octal digits');
});

test('use_sudo goes through sudo, with the content on no command line', async () => {
  const project = projectWith(file('mode: 600, use_sudo: true'), {
    source: 'the content',
    'bin/sudo': '#!/bin/sh\nprintf "%s " "$@" >> "$HOME/../asked"\nshift 2\nexec "$@"\n',
    '.home/.keep': '',
  });
  chmodSync(project.path('bin/sudo'), 0o755);
  project.environment['PATH'] = `${project.path('bin')}:${process.env['PATH']}`;
  await project.apply();
  expect(project.read('made')).toBe('the content');
  expect(project.read('asked')).toMatch(/^-n -- [^]*chmod/);
  expect(project.read('asked')).not.toContain('the content');
});

describeWith(['remote'], "a File for a host's agent", () => {
  test('is written, edited and removed over SSH', async () => {
    const server = await startSshd();
    onTestFinished(() => server.close());
    const made = join(server.home, "it's made");
    const owner = server.user;
    const project = projectWith(
      `
  host:
    type: cloudify.nodes.Compute
    properties:
      ip: ${server.host}
      agent_config: {install_method: remote, user: ${owner}, port: ${server.port}, key: ${server.key.file}}
  file:
    type: cloudify.nodes.File
    properties:
      resource_config:
        {resource_path: source, file_path: "${made}", owner: ${owner}, mode: 0640, template_variables: {port: 80}}
    interfaces:
      cloudify.interfaces.lifecycle: {create: {executor: host_agent}}
    relationships: [{type: cloudify.relationships.contained_in, target: host}]`,
      { source: '$(port) {{ port }}\n\n' },
    );
    await project.apply();
    expect(readFileSync(made, 'utf8')).toBe('$(port) 80\n');
    expect(statSync(made).mode & 0o777).toBe(0o640);
    expect(server.log).toContain('Accepted publickey');
    project.edit('blueprint.yaml', '{port: 80}', '{port: 81}');
    await project.apply();
    expect(readFileSync(made, 'utf8')).toBe('$(port) 81\n');
    await project.must('destroy', '--yes');
    expect(existsSync(made)).toBe(false);
  });
});
