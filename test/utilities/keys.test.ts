import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeWith, remoteDir } from '../support/programs.js';
import { outputsOf, projectWith, refusal, secretNames } from './nodes.js';

function sshKeygen(...words: string[]): string {
  return execFileSync(join(remoteDir, 'ssh-keygen'), words, {
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

function key(properties: string, type = 'cloudify.nodes.keys.RSAKey'): string {
  return `
  key:
    type: ${type}
    properties: ${properties}
    interfaces:
      cloudify.interfaces.lifecycle:
        create: {inputs: {store_private_key_material: true}}
outputs:
  public: {value: {get_attribute: [key, public_key_export]}}
  private: {value: {get_attribute: [key, private_key_export]}}`;
}

describeWith(['remote'], 'an RSAKey', () => {
  test('is a pair that OpenSSH accepts, and is made anew only for another size', async () => {
    const config = 'key_name: agent, private_key_path: ~/keys/id, public_key_path: keys/id.pub';
    const project = projectWith(
      key(`{resource_config: {${config}}}`, 'cloudify.keys.nodes.RSAKey'),
    );
    const { resource_changes: changes } = await project.plan();
    expect(changes.find((it) => it.address === 'topoplan_key.key')?.change).toMatchObject({
      after_unknown: { private_key: true, public_key: true },
      after_sensitive: { private_key: true },
    });
    const shown = await project.apply();
    const first = await outputsOf(project);
    expect(sshKeygen('-yf', project.path('.home/keys/id'))).toBe(first['public']);
    expect(sshKeygen('-lf', project.path('keys/id.pub'))).toMatch(/^2048 .*\(RSA\)$/);
    expect(project.read('.home/keys/id')).toBe(first['private']);
    expect(statSync(project.path('.home/keys/id')).mode & 0o777).toBe(0o600);
    expect(shown + project.storedText()).not.toContain(first['private']?.split('\n')[1]);
    expect(await project.actions()).toEqual({});

    project.edit('blueprint.yaml', 'agent', 'other, passphrase: open-sesame, comment: me@here');
    project.edit('blueprint.yaml', '~/keys/id', 'keys/id');
    await project.apply();
    expect(await outputsOf(project)).toEqual(first);
    expect(await secretNames(project)).toEqual(['other_private', 'other_public']);
    expect(project.has('.home/keys/id')).toBe(false);
    expect(project.read('keys/id')).toContain('ENCRYPTED');
    expect(sshKeygen('-yP', 'open-sesame', '-f', project.path('keys/id'))).toBe(first['public']);
    expect(project.read('keys/id.pub')).toBe(`${first['public']} me@here\n`);
    expect(await project.actions()).toEqual({});

    project.edit('blueprint.yaml', 'other,', 'other, bits: 1024,');
    await project.apply();
    expect(sshKeygen('-lf', project.path('keys/id.pub'))).toMatch(/^1024 /);
    await project.must('destroy', '--yes');
    expect([project.has('keys/id'), project.has('keys/id.pub')]).toEqual([false, false]);
    expect(await secretNames(project)).toEqual([]);
  });

  test("leaves the user's own key files alone", async () => {
    const project = projectWith(key('{resource_config: {private_key_path: id}}'), {
      '.home/.ssh/id_rsa.pub': 'mine',
      id: 'precious',
    });
    expect(await refusal(project)).toContain('this node did not write it');
    project.remove('id');
    await project.apply();
    project.write('id', 'precious');
    await project.must('destroy', '--yes', '--no-refresh');
    expect([project.read('id'), project.read('.home/.ssh/id_rsa.pub')]).toEqual([
      'precious',
      'mine',
    ]);
  });

  test('is shared by deployments that start at once, and removed only by its maker', async () => {
    const project = projectWith(
      key('{resource_config: {key_name: agent}, use_secrets_if_exist: true}'),
    );
    await project.must('plan', '-d', 'a', '--out', 'a.plan');
    await project.must('plan', '-d', 'b', '--out', 'b.plan');
    await Promise.all([project.must('apply', 'a.plan'), project.must('apply', 'b.plan')]);
    const pair = await outputsOf(project, '-d', 'a');
    expect(await outputsOf(project, '-d', 'b')).toEqual(pair);

    await project.apply('-d', 'c');
    await project.must('destroy', '--yes', '-d', 'c');
    expect(await secretNames(project)).toEqual(['agent_private', 'agent_public']);
    await project.must('secrets', 'rm', 'agent_public');
    expect(await refusal(project, '-d', 'c')).toContain(
      '"agent_private" exists, but "agent_public" does not',
    );
    await project.apply('-d', 'b');
    expect(await outputsOf(project, '-d', 'b')).toEqual(pair);
  });

  test('is imported from a file, whatever its size, and survives a rename of its node', async () => {
    const project = projectWith(key('{resource_config: {key_name: agent}}'));
    sshKeygen(
      '-t',
      'rsa',
      '-b',
      '1024',
      '-m',
      'PEM',
      '-N',
      '',
      '-C',
      '',
      '-f',
      project.path('old'),
    );
    await project.must('import', 'key', 'file:old');
    await project.apply();
    project.edit('blueprint.yaml', '[key,', '[login,');
    project.edit('blueprint.yaml', '  key:', '  login:');
    await project.apply();
    expect(await outputsOf(project)).toEqual({
      private: project.read('old'),
      public: project.read('old.pub').trim(),
    });
    expect(await secretNames(project)).toEqual(['agent_private', 'agent_public']);
  });
});
