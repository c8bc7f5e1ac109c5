import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Call } from '../../src/model/expression.js';
import { conceal } from '../../src/model/secret.js';
import { eventually, isRunning, startDriver } from './harness.js';

describe('starting a script', () => {
  it('passes inputs as data, over the inherited environment', async () => {
    const { run, logs, temporary } = await startDriver();
    const inputs = { text: '$(touch x); "', password: new Call('get_secret', ['db']) };
    await run({ text: 'printf "%s\\n" "$text" "$password" "$INHERITED"; cat', inputs });
    expect(logs).toEqual(['$(touch x); "', 'hunter2', 'yes']);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('lets the first line choose the interpreter', async () => {
    const { run, logs } = await startDriver();
    await run('#!/bin/cat\nmeow');
    expect(logs).toEqual(['#!/bin/cat', 'meow']);
  });

  it('obeys the process input, and never reads a secret argument as shell text', async () => {
    const { run, logs, folder } = await startDriver();
    mkdirSync(join(folder, 'in'));
    const args = ['two $A', conceal('p; w')];
    const process = { env: { A: 'env' }, cwd: 'in', args, command_prefix: 'B=prefix sh' };
    await run({ text: 'printf "%s\\n" "$B" "$(pwd -P)" "$@"', inputs: { A: 'input', process } });
    expect(logs).toEqual(['prefix', join(folder, 'in'), 'two', 'env', 'p; w']);
  });

  it('takes a process input that is secret as a whole as data', async () => {
    const { run, logs } = await startDriver();
    const process = conceal({ args: { data: ['a; b'] }, command_prefix: 'env P=$HOME sh' });
    await run({ text: 'echo "$1" "$P"', inputs: { process } });
    expect(logs).toEqual(['a; b $HOME']);
  });

  it.each([
    ['#!/no/such/shell', {}, 'the interpreter that its first line names does not exist'],
    ['true', { process: { cwd: 'absent' } }, 'no such folder'],
    ['true', { late: new Call('concat', ['a\0']) }, 'its value holds a NUL character'],
    [
      'true',
      Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`v${index}`, 'x'.repeat(1e5)])),
      'too long for an environment',
    ],
  ])('says why it cannot (%#), and leaves nothing', async (text, inputs, message) => {
    const { run, temporary } = await startDriver();
    const { object, diagnostics } = await run({ text, inputs });
    expect(diagnostics[0]?.message).toContain(message);
    expect([object, readdirSync(temporary)]).toEqual([null, []]);
  });
});

describe('output', () => {
  it('is logged while the script runs', async () => {
    const { run, logs } = await startDriver();
    const first = run('echo waiting; until [ -e go ]; do sleep 0.05; done');
    await expect.poll(() => logs, eventually).toEqual(['waiting']);
    await run('touch go');
    expect((await first).diagnostics).toEqual([]);
  });

  it('comes in whole lines, also through /dev/stdout and without a last newline', async () => {
    const { run, logs } = await startDriver();
    const long = 'é'.repeat(50_000);
    const text =
      'printf a; ctx node id >/dev/null; echo "$long$long"; echo b >/dev/stdout; printf c';
    await run({ text, inputs: { long } });
    expect(logs).toEqual([`a${long}${long}`, 'b', 'c']);
  });

  it.each([
    [{}, ['out', 'warning: err']],
    [{ log_stdout: false }, ['warning: err']],
    [{ log_stderr: false }, ['out']],
    [{ stderr_to_stdout: true }, ['err', 'out']],
  ])('follows %j', async (process, expected) => {
    const { run, logs } = await startDriver();
    await run({ text: 'echo out; echo err >&2', inputs: { process } });
    expect(logs.toSorted()).toEqual(expected);
  });

  it('ends the message of a failure', async () => {
    const { run } = await startDriver();
    const { diagnostics } = await run('seq 100; exit 2');
    expect(diagnostics[0]?.message.split('\n')).toEqual([
      'Operation create (scripts/create.sh) failed with exit code 2. Its last lines:',
      ...Array.from({ length: 20 }, (_, index) => String(81 + index)),
    ]);
  });
});

describe('ending a script', () => {
  const stubborn = 'trap "" TERM; sleep 600 & echo $! >pid; wait';

  it.each(['signal', 'close'])('ends its whole group on %s, even if it resists', async (cause) => {
    const { run, file, cancellation, driver } = await startDriver();
    const applying = run({ text: stubborn, maxRetries: -1 });
    await expect.poll(() => file('pid'), eventually).toMatch(/\n/);
    if (cause === 'signal') cancellation.abort();
    else await driver.close();
    expect(await applying).toMatchObject({
      object: { value: { unfinished: { operation: 'create' } } },
      diagnostics: [{ code: 'operation-cancelled' }],
    });
    await expect.poll(() => isRunning(Number(file('pid'))), eventually).toBe(false);
  });

  it.each([
    [false, 'timed out after 0.1 s.'],
    [true, 'timed out after 0.1 s on attempt 2.'],
  ])('retries a timeout only if it is recoverable (%s)', async (timeoutRecoverable, message) => {
    const { run } = await startDriver();
    const step = { text: 'exec sleep 600', timeout: 0.1, timeoutRecoverable, maxRetries: 1 };
    expect((await run(step)).diagnostics[0]?.message).toContain(message);
  });

  it('does not sit out the wait for a retry', async () => {
    const { run, logs, cancellation } = await startDriver();
    const applying = run({ text: 'exit 1', maxRetries: 1, retryInterval: 1e9 });
    await expect.poll(() => logs.join(), eventually).toContain('trying again');
    cancellation.abort();
    expect((await applying).diagnostics).toMatchObject([{ code: 'operation-cancelled' }]);
  });
});
