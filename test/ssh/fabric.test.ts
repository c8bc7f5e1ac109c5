import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { finished } from '../support/project.js';
import { generateKey, hasGuest, prepareSshd } from '../support/sshd.js';
import { commands, compute, envOf, installSudo, inVm, newHost, node } from './setting.js';
import { onHost, privateFolders, projectOf, script } from './setting.js';

describeWith(['remote'], 'Fabric', () => {
  it('runs commands in the spellings of both its generations, and stops at a failure', async () => {
    const host = await newHost();
    const { user, port, key } = host;
    const first = {
      host_string: `${user}@127.0.0.1:${port}`,
      key_filename: key.file,
      shell_env: { A: '$a b' },
    };
    const second = { host: '127.0.0.1', user, port, connect_kwargs: { pkey: key.privateKey } };
    const failing = commands(
      second,
      ['echo $((6 * 7))', 'echo 3 >> log; exit 7', 'echo 4 >> log'],
      {
        non_recoverable_error_exit_codes: [7],
        hide_output: ['stdout'],
      },
    );
    const ours = projectOf({
      app: node({
        create: commands(first, ['cd /; B=1', 'echo "$A$B" >> log']),
        configure: commands({ ...second, warn_only: true }, ['false', 'echo 2 >> log']),
        start: { ...failing, max_retries: 2 },
      }),
    });
    const { stdout, stderr } = await ours.run('apply', '--yes');
    expect(stderr).toContain('Operation start ((commands)) failed with exit code 7.');
    expect(stdout + stderr).toContain('$ cd /; B=1');
    expect(stdout + stderr).not.toMatch(/ 42$/m);
    expect(onHost(host, 'log')).toBe('$a b\n2\n3\n');
  });

  it("takes the address and login of the node's host, and Fabric's process settings", async () => {
    const host = await newHost();
    const process = {
      base_dir: '~/base',
      cwd: '~',
      args: ['x'],
      env: { flag: true },
      ctx_server_port: 1,
    };
    const ours = projectOf(
      { vm: compute(host), app: node({ create: script({}, 'a.py', { process }) }, inVm) },
      {
        'a.py': `#!/usr/bin/env python3
import os, sys
from cloudify import ctx
open('said', 'w').write(' '.join([ctx.node.id, os.environ['flag']] + sys.argv))`,
      },
    );
    await ours.apply();
    expect(onHost(host, 'said')).toMatch(`app True ${join(host.home, 'base', 'topoplan-script-')}`);
    expect(onHost(host, 'said')).toMatch(/ x$/);
  });

  it.skipIf(!hasGuest)('runs under sudo with ctx, and shows no secret anywhere', async () => {
    const host = await newHost();
    installSudo(host, 'sudo-s3cret');
    const env = { host: host.host, port: host.port, user: host.user, password: host.password };
    const inputs = { use_sudo: true, token: { get_secret: 'token' } };
    const text = `ctx instance runtime_properties id "$(id -u)"
      echo "the token is $token"
      for list in /proc/$$/cmdline /proc/$PPID/cmdline; do cat $list; done > command-lines
      grep -rl -D skip "$token" "$TMPDIR" > on-disk; true`;
    const ours = projectOf(
      { app: node({ create: script({ ...env, sudo_password: 'wrong' }, 'a.sh', inputs) }) },
      { 'a.sh': text },
      { outputs: { id: { value: { get_attribute: ['app', 'id'] } } } },
    );
    ours.environment['TOPOPLAN_SECRET_token'] = 't0ken-value';
    const refused = await ours.run('apply', '--yes');
    expect(refused.stderr).toContain('sudo did not take the password');

    ours.edit('blueprint.yaml', 'wrong', 'sudo-s3cret');
    const planned = await ours.must('plan', '--json');
    const { code, stdout, stderr } = await ours.run('apply', '--yes');
    expect(code, `${stderr}\nThe host's log:\n${host.log}`).toBe(0);
    expect(await ours.output('id')).toBe('0');
    expect(stdout + stderr).toContain('the token is (sensitive value)');
    const seen = [
      refused.stderr,
      planned,
      stdout,
      stderr,
      ours.storedText(),
      onHost(host, 'sudo.log'),
      onHost(host, 'command-lines'),
    ];
    for (const secret of [host.password, 'sudo-s3cret', 't0ken-value']) {
      expect(seen.join()).not.toContain(secret);
    }
    expect([onHost(host, 'on-disk'), privateFolders(host)]).toEqual(['', []]);
  });

  it('takes fabric_env whole from an input or from a secret, and keeps its key hidden', async () => {
    const host = await newHost();
    const ours = projectOf(
      {
        a: node({ create: commands({ get_input: 'env' }, ['echo a > a']) }),
        b: node({ create: commands({ get_secret: ['hosts', 'web'] }, ['echo b > b']) }),
      },
      { 'inputs.yaml': JSON.stringify({ env: envOf(host) }) },
      { inputs: { env: {} } },
    );
    const other = generateKey(join(host.folder, 'other'));
    host.authorize(host.key.publicKey, other.publicKey);
    const web = envOf(host, { key: other.privateKey });
    ours.environment['TOPOPLAN_SECRET_hosts'] = JSON.stringify({ web });
    const planned = await ours.must('plan', '--json', '-i', 'inputs.yaml');
    const seen = planned + (await ours.apply('-i', 'inputs.yaml')) + ours.storedText();
    expect([onHost(host, 'a'), onHost(host, 'b')]).toEqual(['a\n', 'b\n']);
    for (const { privateKey } of [host.key, other]) {
      expect(seen).not.toContain(privateKey.split('\n')[4]);
    }
    expect(await ours.actions('-i', 'inputs.yaml')).toEqual({});
  });

  it('says so when sudo wants a password and there is none', async () => {
    const host = await newHost();
    installSudo(host, 'unknown');
    const ours = projectOf({
      app: node({ create: commands(envOf(host), ['id'], { use_sudo: true }) }),
    });
    expect((await ours.run('apply', '--yes')).stderr).toMatch(
      /a password is required[^]*sudo_password/,
    );
  });

  it('waits for a late host behind a jump host, whose key is pinned too', async () => {
    const [jump, late] = [await newHost(), await prepareSshd()];
    onTestFinished(() => late.close());
    const env = envOf(late, { gateway: envOf(jump) });
    const ours = projectOf({
      app: node({ create: commands(env, ['echo up > up']), delete: commands(env, ['rm up']) }),
    });
    delete ours.environment['TOPOPLAN_SSH_WAIT'];
    const command = ours.start('apply', '--yes');
    const ended = finished(command);
    await new Promise((resolve) => {
      command.stderr?.on(
        'data',
        (text: string) => text.includes('waiting up to 600 s') && resolve(text),
      );
    });
    await late.start();
    expect(await ended).toMatchObject({ code: 0 });
    expect([onHost(late, 'up'), onHost(jump, 'up')]).toEqual(['up\n', '']);

    await jump.restartWithNewHostKeys();
    expect((await ours.run('destroy', '--yes')).stderr).toContain(
      `The host key of [127.0.0.1]:${jump.port} has changed`,
    );
  });
});

it('refuses at plan, all at once, what Fabric is asked and will not do', async () => {
  const env = { host: '127.0.0.1', user: 'me', key_filename: 'id' };
  const ours = projectOf({
    a: node({
      create: {
        implementation: 'fabric.fabric_plugin.tasks.run_task',
        inputs: { fabric_env: env },
      },
    }),
    b: node({
      create: commands({ ...env, pasword: 'hunter22', port: 'x', use_ssh_config: true }, ['id']),
    }),
    c: node({ create: commands({ host: '127.0.0.1' }, ['id']) }),
    d: node({ create: commands({ ...env, gateway: 'ssh -W %h:%p jump' }, ['id']) }),
  });
  const { code, stderr } = await ours.run('plan');
  expect(code).toBe(1);
  for (const message of [
    'fabric.fabric_plugin.tasks.run_task is not supported',
    'fabric_env.pasword is not supported',
    'Did you mean "password"?',
    'fabric_env.port must be a port number',
    'fabric_env.use_ssh_config is not supported',
    'has no user for SSH',
    'has no key or password for SSH',
    'fabric_env.gateway must be [USER@]HOST[:PORT]',
  ]) {
    expect(stderr).toContain(message);
  }
});
