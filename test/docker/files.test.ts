import { join } from 'node:path';
import { create } from 'tar';
import { describe, expect, it } from 'vitest';
import { serve } from '../support/loopback.js';
import { zipOf } from '../support/zip.js';
import { blueprintOf, filesNode, outputsOf, projectOf } from './setting.js';

import * as fs from 'node:fs';

const modeOf = (...path: string[]): string => (fs.statSync(join(...path)).mode & 0o777).toString(8);
const namesIn = (folder: string): string[] =>
  fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted();

describe('container files on this machine', () => {
  it('are copied to a temporary folder, replaced after an edit, and removed', async () => {
    const project = projectOf(
      { files: filesNode({ source: 'site', extra_files: ['notes.txt', 'absent.txt'] }) },
      { 'site/run': '#!/bin/sh\n', 'site/@www/a.html': 'one', 'notes.txt': 'note' },
      outputsOf('files', 'destination'),
    );
    const { stdout, stderr } = await project.run('apply', '--yes');
    expect(stdout + stderr).toContain('leaving out absent.txt of extra_files');
    const first = await project.output('destination');
    expect(namesIn(first)).toEqual(['@www', '@www/a.html', 'notes.txt', 'run']);
    expect([modeOf(first), modeOf(first, 'run')]).toEqual(['755', '755']);
    expect(await project.actions()).toEqual({});

    project.write('site/@www/a.html', 'two');
    await project.apply();
    const second = await project.output('destination');
    expect(fs.readFileSync(join(second, '@www/a.html'), 'utf8')).toBe('two');
    expect(fs.existsSync(first)).toBe(false);
    await project.must('destroy', '--yes');
    expect(namesIn(project.path('tmp'))).toEqual([]);
  });

  it('are unpacked from archives, and copied from an absolute path that stays as it is', async () => {
    const zip = zipOf([{ name: 'app/main.yaml', content: 'zipped' }]);
    const port = await serve((_, response) => response.end(zip));
    const project = projectOf({}, { 'app/main.yaml': 'packed', 'app/.git/HEAD': '' });
    delete project.environment['TOPOPLAN_OFFLINE'];
    await create({ cwd: project.folder, file: project.path('app.tgz'), gzip: true }, [
      'app/main.yaml',
    ]);
    const sources = {
      url: `http://127.0.0.1:${port}/app.zip?v=1`,
      own: 'app.tgz',
      far: project.path('app'),
    };
    const nodes = Object.entries(sources).map(([name, source]) => [
      name,
      filesNode({ source, destination: project.path('out', `${name}/`) }),
    ]);
    project.write('blueprint.yaml', blueprintOf(Object.fromEntries(nodes)));
    await project.apply();
    expect(namesIn(project.path('out')).filter((it) => it.includes('.'))).toEqual([
      'far/main.yaml',
      'own/app/main.yaml',
      'url/main.yaml',
    ]);
    await project.must('destroy', '--yes');
    expect([namesIn(project.path('out')), project.read('app/main.yaml')]).toEqual([[], 'packed']);
  });

  it('never take or delete a folder that holds the files of others', async () => {
    const project = projectOf({}, { 'a.txt': 'a', 'out/theirs.txt': 'theirs' });
    const files = filesNode({ source: 'a.txt', destination: project.path('out') });
    project.write('blueprint.yaml', blueprintOf({ files }));
    expect((await project.run('apply', '--yes')).stderr).toContain('exists and is no empty folder');
    await project.must('destroy', '--yes');
    expect(namesIn(project.path('out'))).toEqual(['theirs.txt']);

    project.remove('out/theirs.txt');
    await project.apply();
    fs.renameSync(project.path('out'), project.path('moved'));
    project.write('out/theirs.txt', 'theirs');
    const { code, stdout, stderr } = await project.run('destroy', '--yes');
    expect([code, stdout + stderr]).toEqual([
      0,
      expect.stringContaining('not the folder that this node filled'),
    ]);
    expect(namesIn(project.path('out'))).toEqual(['theirs.txt']);
  });

  it('go on in their own folder after a failure', async () => {
    const project = projectOf({}, { 'a.txt': 'a' });
    const files = filesNode({ source: 'a.txt', destination: project.path('out') });
    project.write('blueprint.yaml', blueprintOf({ files }));
    project.write('bin/tar', '#!/bin/sh\ntouch "$destination/half"; rm "$0"; exit 1\n');
    fs.chmodSync(project.path('bin/tar'), 0o755);
    project.environment['PATH'] = `${project.path('bin')}:${process.env['PATH']}`;
    expect((await project.run('apply', '--yes')).code).toBe(1);
    await project.apply();
    expect(namesIn(project.path('out'))).toEqual(['a.txt', 'half']);
  });

  it('have the inventory and the key of ansible_sources, which no plan or store shows', async () => {
    const key = '-----BEGIN KEY-----\nkey-material\n-----END KEY-----';
    const ansible_sources = {
      container_volume: '/work',
      playbook_path: 'play.yaml',
      ansible_host: '192.0.2.9',
      ansible_become: true,
      ansible_become_password: 'typed-password',
      ansible_ssh_private_key_file: key,
    };
    const docker_machine = { docker_ip: 'localhost', docker_key: { get_input: 'login' } };
    const project = projectOf(
      { files: filesNode({ source: 'play.yaml', ansible_sources, docker_machine }) },
      { 'play.yaml': '[]' },
      {
        inputs: { login: { default: key.replace('key-', 'login-') } },
        ...outputsOf('files', 'destination', 'ansible_container_command_arg'),
      },
    );
    const shown = [
      await project.must('plan', '--json'),
      await project.apply(),
      project.storedText(),
    ];
    expect(shown.join()).not.toMatch(/key-material|login-material|typed-password/);
    const folder = await project.output('destination');
    expect(fs.readFileSync(join(folder, 'hosts'), 'utf8')).toBe(`all:
  hosts:
    instance:
      ansible_host: 192.0.2.9
      ansible_become: true
      ansible_become_password: typed-password
      ansible_ssh_private_key_file: /work/ansible_ssh_private_key
`);
    expect(fs.readFileSync(join(folder, 'ansible_ssh_private_key'), 'utf8')).toBe(`${key}\n`);
    expect([modeOf(folder, 'hosts'), modeOf(folder, 'ansible_ssh_private_key')]).toEqual([
      '600',
      '600',
    ]);
    expect(await project.output('ansible_container_command_arg')).toBe(
      'ansible-playbook -i hosts play.yaml',
    );
  });

  it.each([
    [{ destination: 'out' }, 'destination must be an absolute path'],
    [{ source: 'absent.zip' }, 'The source absent.zip does not exist.'],
    [{ source: 'https://git.invalid/app.git' }, 'For a Git repository, name its archive'],
    [{ ansible_sources: { ansible_host: 'a' } }, 'must be a map with a playbook_path'],
    [{ terraform_sources: { storage_dir: 'a' } }, 'Use cloudify.nodes.terraform.Module.'],
    [{ docker_machine: { docker_ip: 'host.invalid' } }, 'Give docker_machine.docker_key.'],
  ])('are refused at plan for %j', async (config, message) => {
    const { code, stderr } = await projectOf({ files: filesNode(config) }).run('plan');
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});
