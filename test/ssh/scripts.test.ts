import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { finished, until } from '../support/project.js';
import { compute, inVm, isRunning, newHost, node, onHost } from './setting.js';
import { privateFolders, projectOf } from './setting.js';

const awkward = `it's "$(touch hacked)" \`x\` \\n %s é\nsecond line\n`;

const create = `#!/bin/sh -e
printf %s "$text" > text
echo "$SSH_CONNECTION" > connection
stat -c %a "$(dirname "$(dirname "$(command -v ctx)")")" > mode
echo first; ctx logger info second; echo third
printf 'no newline' >&2
ctx instance runtime_properties echoed "$text"
cp "$(ctx download_resource large.bin)" large.bin
ctx download_resource small.bin small.bin
ctx get_resource large.bin > printed.bin
if ctx download_resource small.bin /no/such/folder/file 2> refusal; then exit 9; fi
for n in 1 2 3 4 5 6; do ctx instance runtime_properties "n$n" "$n" & done; wait
`;

const start = `from cloudify import ctx
from cloudify.state import ctx_parameters as inputs
ctx.instance.runtime_properties['seen'] = [sorted(inputs), inputs['ports'], ctx.instance.runtime_properties['n6']]
ctx.download_resource_and_render('motd.j2', 'motd')
`;

/** Tells its own id and a child's, and waits. */
const waiting = `trap 'echo term > got; exit 1' TERM
(trap '' TERM; exec sleep 600) &
echo $! > child; echo started; wait`;

describeWith(['remote'], "a script for a host's agent", () => {
  it('runs on the host with its inputs as data, and the whole ctx', async () => {
    const host = await newHost();
    const operations = {
      create: { implementation: 'create.sh', inputs: { text: awkward, 'not-a-name': 1 } },
      start: { implementation: 'start.py', inputs: { ports: [80, 443] } },
      delete: 'delete.sh',
    };
    const files = {
      'create.sh': create,
      'start.py': start,
      'delete.sh': 'ctx instance runtime_properties n1 > deleted',
      'motd.j2': 'I am {{ ctx.node.id }}',
    };
    const outputs = {
      echoed: { value: { get_attribute: ['app', 'echoed'] } },
      seen: { value: { get_attribute: ['app', 'seen'] } },
    };
    const ours = projectOf({ vm: compute(host), app: node(operations, inVm) }, files, { outputs });
    const [large, small] = [randomBytes(1_500_000), Buffer.from([45, ...Array(256).keys()])];
    writeFileSync(ours.path('large.bin'), large);
    writeFileSync(ours.path('small.bin'), small);

    expect(await ours.must('plan')).toMatch(/host vm_\w+/);
    expect(host.log).not.toContain('Accepted');
    const { code, stdout, stderr } = await ours.run('apply', '--yes');
    expect({ code, stderr }).toMatchObject({ code: 0 });
    expect(stdout + stderr).toMatch(/first\n.*second\n.*third\n[^]*no newline\n/);
    expect(stdout + stderr).toContain('cannot set the variable not-a-name');
    expect(onHost(host, 'text')).toBe(awkward);
    expect(onHost(host, 'connection')).toContain(` ${host.port}`);
    expect(onHost(host, 'mode')).toBe('700\n');
    expect(onHost(host, 'refusal')).toMatch(/^ctx: .*\/no\/such\/folder\/file/);
    expect(onHost(host, 'motd')).toBe('I am app');
    const copies = ['large.bin', 'printed.bin', 'small.bin'].map((it) =>
      readFileSync(join(host.home, it)),
    );
    expect(Buffer.concat(copies).equals(Buffer.concat([large, large, small]))).toBe(true);
    expect(await ours.json('output')).toMatchObject({
      echoed: { value: awkward },
      seen: { value: [['ports'], [80, 443], '6'] },
    });
    expect([privateFolders(host), ours.has('text')]).toEqual([[], false]);

    expect(await ours.actions()).toEqual({});
    await ours.must('destroy', '--yes');
    expect(onHost(host, 'deleted')).toBe('1');
  });

  it('does not start in a folder that the host lacks', async () => {
    const host = await newHost();
    const configure = { implementation: 'a.sh', inputs: { process: { cwd: 'missing' } } };
    const ours = projectOf(
      { vm: compute(host), app: node({ configure }, inVm) },
      { 'a.sh': '> ran' },
    );
    expect((await ours.run('apply', '--yes')).stderr).toContain('the host has no such folder');
    expect([readdirSync(host.home), privateFolders(host)]).toEqual([[], []]);
  });

  it('leaves a daemon running, which can go on writing', async () => {
    const host = await newHost();
    const daemon = `(until [ -f go ]; do sleep 0.02; done; seq 100000 && echo alive > alive) &`;
    const ours = projectOf(
      { vm: compute(host), app: node({ start: 'a.sh' }, inVm) },
      { 'a.sh': daemon },
    );
    await ours.apply();
    writeFileSync(join(host.home, 'go'), '');
    await until(() => onHost(host, 'alive') !== '');
    expect(privateFolders(host)).toEqual([]);
  });

  it('has its whole process group ended by a timeout', async () => {
    const host = await newHost();
    const app = node({ create: { implementation: 'a.sh', timeout: 1.5 } }, inVm);
    const ours = projectOf({ vm: compute(host), app }, { 'a.sh': waiting });
    expect((await ours.run('apply', '--yes')).stderr).toContain('timed out after 1.5 s');
    await until(() => !isRunning(onHost(host, 'child')));
    expect([onHost(host, 'got'), privateFolders(host)]).toEqual(['term\n', []]);
  });

  it('has it ended by a second interrupt too', async () => {
    const host = await newHost();
    const ours = projectOf(
      { vm: compute(host), app: node({ create: 'a.sh' }, inVm) },
      { 'a.sh': waiting },
    );
    const command = ours.start('apply', '--yes');
    const ended = finished(command);
    await until(() => onHost(host, 'child') !== '');
    command.kill('SIGINT');
    command.kill('SIGTERM');
    expect((await ended).stderr).toContain('was cancelled');
    await until(() => !isRunning(onHost(host, 'child')));
    expect(privateFolders(host)).toEqual([]);
  });

  it('fails when the connection drops, is not run again, and leaves nothing behind', async () => {
    const host = await newHost();
    const text = `echo ran >> runs
      session=$PPID
      until grep -q '^sshd' /proc/$session/comm; do session=$(cut -d' ' -f4 /proc/$session/stat); done
      echo $session > session
      until [ -f go ]; do sleep 0.02; done
      seq 100000; ctx node id 2> late || echo finished > finished`;
    const app = node({ create: { implementation: 'a.sh', max_retries: 3 } }, inVm);
    const ours = projectOf({ vm: compute(host), app }, { 'a.sh': text });
    const go = (): void => writeFileSync(join(host.home, 'go'), '');
    onTestFinished(go);
    const applying = ours.run('apply', '--yes');
    await until(() => onHost(host, 'session').endsWith('\n'));
    process.kill(Number(onHost(host, 'session')), 'SIGKILL');

    expect(await applying).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('lost its connection to the host'),
    });
    await until(() => privateFolders(host).length === 0);
    go();
    await until(() => onHost(host, 'finished') !== '');
    expect(onHost(host, 'runs')).toBe('ran\n');
  });
});
