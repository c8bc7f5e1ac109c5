import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { blueprint, finished, Project, type Finished } from '../support/project.js';

const command = join(import.meta.dirname, '..', '..', 'dist', 'topoplan.cjs');
const showing = blueprint([], 'outputs: { token: { value: { get_secret: token } } }\n');

function set(ours: Project, name: string, input: string | Buffer): Promise<Finished> {
  return ours.feed(input, 'secrets', 'set', name);
}

/** Runs `secrets WORDS` in a pseudo-terminal, and types the next keys at each prompt. */
function typed(ours: Project, words: string[], ...keys: string[]): Promise<Finished> {
  const host = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
  const all = ['-c', host, process.execPath, command, 'secrets', ...words];
  const child = spawn('python3', all, { cwd: ours.folder, env: ours.environment });
  child.stdout.on('data', (text: string) => {
    if (text.endsWith(': ')) child.stdin.write(keys.shift() ?? '');
  });
  return finished(child);
}

async function valueOf(ours: Project, name: string): Promise<unknown> {
  ours.write('blueprint.yaml', showing.replace('get_secret: token', `get_secret: ${name}`));
  return (await ours.plan('--show-sensitive')).planned_values.outputs['token']?.value;
}

async function names(ours: Project): Promise<string[]> {
  return (await ours.json<{ name: string }[]>('secrets', 'list')).map(({ name }) => name);
}

function refusal(code: string): unknown {
  return expect.objectContaining({ code: 1, stderr: expect.stringContaining(`error[${code}]`) });
}

describe('secrets set, list and rm', () => {
  it('keep a value for every deployment, unless the environment has one', async () => {
    const ours = new Project({ 'blueprint.yaml': showing, 'key.pem': 'line one\nline two\n' });
    expect(await set(ours, 'token', ' MARKER\n\n')).toMatchObject({ code: 0, stdout: '' });
    await ours.must('secrets', 'set', 'key', '--file', 'key.pem');
    await ours.apply('-d', 'other');
    expect(await ours.must('output', 'token', '-d', 'other', '--show-sensitive')).toBe(
      ' MARKER\n\n',
    );
    expect(ours.storedText()).not.toContain('MARKER');
    expect(await valueOf(ours, 'key')).toBe('line one\nline two\n');
    ours.environment['TOPOPLAN_SECRET_key'] = 'from outside';
    expect(await valueOf(ours, 'key')).toBe('from outside');

    ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
    expect(await ours.must('secrets', 'list')).toMatch(/^key {4}\d{4}-\S+Z\ntoken {2}\S+Z\n$/);
    expect(await ours.run('secrets', 'rm', 'key', 'tokens')).toEqual(refusal('missing-secret'));
    await ours.must('secrets', 'rm', 'token');
    expect(await names(ours)).toEqual(['key']);
  });

  it('refuse an empty value, bytes that are no text, and a value as an argument', async () => {
    const ours = new Project();
    expect(await set(ours, 'token', '\r\n')).toEqual(refusal('empty-secret'));
    expect(await set(ours, 'token', Buffer.of(0xff))).toEqual(refusal('invalid-encoding'));
    for (const words of [
      ['a', 'MARKER'],
      ['a=MARKER'],
      ['a', '--value=MARKER'],
      ['a', '-MARKER'],
    ]) {
      const { code, stdout, stderr } = await ours.run('secrets', 'set', ...words);
      expect([code, stdout, stderr.includes('MARKER')]).toEqual([1, '', false]);
    }
    expect(ours.has('.topoplan')).toBe(false);
  });

  it('lose nothing to writers that start at once', async () => {
    const ours = new Project();
    await Promise.all(['a', 'b', 'c', 'd'].map((name) => set(ours, name, 'value')));
    expect(await names(ours)).toEqual(['a', 'b', 'c', 'd']);
  });

  it('ask at a terminal without an echo, and take no half of a paste', async () => {
    const ours = new Project();
    const answered = await typed(ours, ['set', 'token'], 'MARKER-éx\x7f\r');
    const pasted = await typed(ours, ['set', 'token'], 'MARKER-one\rMARKER-two\r');
    const dropped = await typed(ours, ['set', 'token'], 'MARKER\x03');
    expect([answered.code, pasted.code, dropped.code]).toEqual([0, 1, 1]);
    expect(pasted.stdout).toContain('several-lines');
    expect((await typed(ours, ['rotate'], 'MARKER-a\r', 'MARKER-b\r')).stdout).toContain('differ');
    const rotated = await typed(ours, ['rotate'], 'MARKER-new\r', 'MARKER-new\r');
    expect(JSON.stringify([answered, pasted, dropped, rotated])).not.toContain('MARKER');
    ours.environment['TOPOPLAN_PASSPHRASE'] = 'MARKER-new';
    expect(await valueOf(ours, 'token')).toBe('MARKER-é');
  });
});

describe("a store's passphrase", () => {
  const running = blueprint(
    [],
    `node_templates:
  n: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: { implementation: run.sh, inputs: { v: { get_secret: token } } } } } }\n`,
  );

  it('is needed before anything runs, and only where a secret is', async () => {
    const ours = new Project({ 'blueprint.yaml': running, 'run.sh': 'touch ran' });
    await set(ours, 'token', 'value');
    ours.environment['TOPOPLAN_PASSPHRASE'] = 'another';
    expect(await ours.run('apply', '--yes')).toEqual(refusal('wrong-passphrase'));
    expect(await set(ours, 'second', 'value')).toEqual(refusal('wrong-passphrase'));
    expect(ours.has('ran')).toBe(false);
    ours.edit('blueprint.yaml', '{ get_secret: token }', 'plain');
    await ours.apply();
    expect(ours.has('ran')).toBe(true);
  });

  it.each([false, true])("is that of its first deployment's secrets (alone: %s)", async (alone) => {
    const ours = new Project({ 'blueprint.yaml': running, 'run.sh': 'echo >> ran' });
    ours.environment['TOPOPLAN_SECRET_token'] = 'value';
    await ours.apply();
    if (alone) ours.remove('.topoplan/deployments/@secrets');
    ours.environment['TOPOPLAN_PASSPHRASE'] = 'another';
    expect(await ours.run('apply', '--yes', '-d', 'new')).toEqual(refusal('wrong-passphrase'));
    expect(await set(ours, 'second', 'value')).toEqual(refusal('wrong-passphrase'));
    expect(ours.takeLines('ran')).toHaveLength(1);
  });
});

describe('secrets import', () => {
  const entry = (key: string, value: unknown, more = {}): unknown => ({
    key,
    value,
    visibility: 'tenant',
    tenant_name: 'default_tenant',
    is_hidden_value: false,
    encrypted: false,
    ...more,
  });
  const importing = (ours: Project, file: unknown, ...flags: string[]): Promise<Finished> => {
    ours.write('file.json', typeof file === 'string' ? file : `\uFEFF${JSON.stringify(file)}\r\n`);
    return ours.run('secrets', 'import', 'file.json', ...flags);
  };

  it("takes one tenant's secrets and the global ones, and says what it leaves out", async () => {
    const ours = new Project();
    const file = [
      entry('login', { user: 'admin' }),
      entry('login', 'theirs', { tenant_name: 'other' }),
      entry('everyone', 'shared', { tenant_name: 'other', visibility: 'global' }),
      entry('remote', null, { provider: 'vault' }),
    ];
    expect(await importing(ours, file)).toEqual(refusal('several-tenants'));
    const { stderr } = await importing(ours, file, '--tenant', 'default_tenant');
    expect(stderr).toMatch(/"remote" comes from the secrets provider "vault".*other tenants/s);
    expect(await names(ours)).toEqual(['everyone', 'login']);
    expect(await valueOf(ours, '[login, user]')).toBe('admin');
  });

  it('imports nothing from a bad file, and overwrites only on request', async () => {
    const ours = new Project();
    await importing(ours, [entry('token', 'first')]);
    const good = entry('good', 'MARKER');
    for (const file of ['[{"value": MARKER}]', {}, [good, good], [good, entry('bad', null)]]) {
      const result = await importing(ours, file);
      expect(result).toEqual(refusal('invalid-secrets-file'));
      expect(result.stderr).not.toContain('MARKER');
    }
    const file = [good, entry('token', 'second')];
    expect(await importing(ours, file)).toEqual(refusal('secret-exists'));
    expect(await names(ours)).toEqual(['token']);
    await importing(ours, file, '--overwrite');
    expect(await valueOf(ours, 'token')).toBe('second');
  });

  it("opens a token that Python's cryptography sealed with Cloudify's keys", async () => {
    const ours = new Project();
    const token =
      'gAAAAABrLpJaIDhHd9Ej0YpSzJqXv1XjGZHYyWJRs6jrWpbZJWX8j40i1lTmLJPPk6AnxlXHorUa_VYFG25nuGPISIqjpZQ56A==';
    const file = [entry('token', token, { encrypted: true })];
    expect(await importing(ours, file)).toEqual(refusal('missing-passphrase'));
    ours.environment['TOPOPLAN_IMPORT_PASSPHRASE'] = 'password';
    expect(await importing(ours, file)).toEqual(refusal('wrong-passphrase'));
    ours.environment['TOPOPLAN_IMPORT_PASSPHRASE'] = 'pässword';
    await importing(ours, file);
    expect(await valueOf(ours, 'token')).toBe('MARKER-naïve');
  });
});
