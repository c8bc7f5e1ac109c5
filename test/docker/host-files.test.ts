import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { newHost, onHost } from '../ssh/setting.js';
import { describeWith } from '../support/programs.js';
import { generateKey, hasGuest, type Sshd } from '../support/sshd.js';
import { blueprintOf, filesNode, outputsOf, projectOf } from './setting.js';

function machineOf({ host, port, user, key }: Sshd, docker_key = key.privateKey): object {
  return { docker_ip: `${host}:${port}`, docker_user: user, docker_key };
}

describeWith(['remote'], 'container files on a host', () => {
  it('arrive whole over SSH, outlast a new key, and are removed there', async () => {
    const host = await newHost();
    const outputs = outputsOf('files', 'destination', 'docker_host');
    const nodes = (key?: string): object => ({
      files: filesNode({ source: 'site', docker_machine: machineOf(host, key) }),
    });
    const project = projectOf(nodes(), { "site/it's here/a.txt": 'a' }, outputs);
    const large = randomBytes(300_000);
    writeFileSync(project.path('site/large.bin'), large);
    const shown = [
      await project.must('plan', '--json'),
      await project.apply(),
      project.storedText(),
    ];
    expect(shown.join()).not.toContain(host.key.privateKey.split('\n')[3]);

    const folder = await project.output('destination');
    expect(dirname(folder)).toBe(host.temporary);
    expect(readFileSync(join(folder, "it's here/a.txt"), 'utf8')).toBe('a');
    expect(readFileSync(join(folder, 'large.bin')).equals(large)).toBe(true);
    expect(await project.output('docker_host')).toBe(`${host.host}:${host.port}`);
    expect(readdirSync(project.path('tmp'))).toEqual([]);

    const key = generateKey(project.path('next'));
    host.authorize(key.publicKey);
    project.write('blueprint.yaml', blueprintOf(nodes(key.privateKey), outputs));
    expect(await project.actions()).toEqual({});
    await project.apply();
    await project.must('destroy', '--yes');
    expect(readdirSync(host.temporary)).toEqual([]);
  });

  it('move with their destination, to a folder whose parents are made', async () => {
    const host = await newHost();
    const docker_machine = machineOf(host, host.key.file);
    const destination = join(host.home, 'srv/first one');
    const project = projectOf(
      { files: filesNode({ source: 'a.txt', destination, docker_machine }) },
      { 'a.txt': 'a' },
    );
    expect(await project.apply()).toContain(`runs on host ${host.host}:${host.port}: create`);
    project.edit('blueprint.yaml', 'first one', 'second');
    await project.apply();
    expect(existsSync(destination)).toBe(false);
    expect(readdirSync(join(host.home, 'srv/second'))).toEqual(['a.txt']);
  });

  it.runIf(hasGuest)('turn to sudo only where the user may not write', async () => {
    const host = await newHost();
    // In a user namespace of its own, the command may pass over the modes of the user's files.
    const sudo = '#!/bin/sh\nshift 2; echo "$1" >> "$HOME/sudo.log"; exec unshare -r "$@"\n';
    writeFileSync(join(host.bin, 'sudo'), sudo, { mode: 0o755 });
    mkdirSync(join(host.home, 'locked'), { mode: 0o555 });
    const destination = join(host.home, 'locked/app');
    const files = filesNode({ source: 'a.txt', destination, docker_machine: machineOf(host) });
    const project = projectOf({ files }, { 'a.txt': 'a' });
    await project.apply();
    expect(readdirSync(destination)).toEqual(['a.txt']);
    await project.must('destroy', '--yes');
    expect([existsSync(destination), onHost(host, 'sudo.log')]).toEqual([false, 'mkdir\nrm\n']);
  });
});
