import { describe, expect, it } from 'vitest';
import { Call, Reference } from '../../src/model/expression.js';
import { lower, startDriver, subject } from './harness.js';

const echoing = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, `echo ${key}`]));
const set = (key: string, value: string) => `ctx instance runtime_properties ${key} ${value}`;

describe('installing', () => {
  it('runs operations in order, each reading what the one before set', async () => {
    const { apply, logs, checkpoints } = await startDriver();
    const port = new Reference(subject.address, ['runtime_properties', 'port'], 'optional');
    const { object, diagnostics } = await apply({
      install: { create: set('port', '@80'), start: { text: 'echo $port', inputs: { port } } },
    });
    expect(diagnostics).toEqual([]);
    expect(logs).toEqual(['80']);
    expect(object?.value['runtime_properties']).toEqual({ port: 80 });
    expect(object?.value).not.toHaveProperty('unfinished');
    expect(object?.memo).toEqual({ install: { create: {}, start: { port: 80 } } });
    expect(checkpoints.map(({ value }) => value['unfinished'])).toEqual([
      { phase: 'install', operation: 'create', done: [], due: ['create', 'start'] },
      { phase: 'install', operation: 'start', done: ['create'], due: ['start'] },
    ]);
  });

  it('keeps what a failed script set, and resumes at its corrected version', async () => {
    const { apply, logs } = await startDriver();
    const install = echoing('create', 'configure', 'start');
    const failed = await apply({ install: { ...install, configure: `${set('id', 'x')}; exit 3` } });
    expect(failed.tainted).toBeUndefined();
    expect(failed.diagnostics[0]?.message).toContain('failed with exit code 3');

    const { object } = await apply({ install }, failed.object);
    expect(logs).toEqual(['create', 'configure', 'start']);
    expect(object?.value).toEqual({
      ...lower({ install }).inputs,
      id: failed.object?.value['id'],
      runtime_properties: { id: 'x' },
    });
  });

  it('resumes from a checkpoint', async () => {
    const { apply, logs, checkpoints } = await startDriver();
    const node = { install: echoing('create', 'configure', 'start') };
    await apply(node);
    await apply(node, checkpoints[2]);
    expect(logs).toEqual(['create', 'configure', 'start', 'start']);
  });

  it('leaves nothing when no script could start', async () => {
    const { run } = await startDriver();
    const inputs = { port: new Call('required', [null, 'No port.']) };
    expect(await run({ text: 'true', inputs })).toMatchObject({
      object: null,
      diagnostics: [{ message: 'No port.' }],
    });
  });

  it('starts no script, and says so, when a checkpoint cannot be written', async () => {
    const { apply, context, logs } = await startDriver();
    context.checkpoint = () => Promise.reject(new Error('disk full'));
    expect(await apply({ install: echoing('create', 'start') })).toMatchObject({
      object: null,
      diagnostics: [{ message: expect.stringContaining('disk full') }],
    });
    expect(logs).toEqual([]);
  });
});

describe('updating', () => {
  it('runs nothing for an edited uninstall script', async () => {
    const { apply, logs } = await startDriver();
    const node = { install: { create: set('id', 'x') }, update: echoing('update') };
    const { object } = await apply(
      { ...node, uninstall: echoing('delete') },
      (await apply(node)).object,
    );
    expect(logs).toEqual([]);
    expect(object?.value).toMatchObject({
      runtime_properties: { id: 'x' },
      uninstall: { delete: {} },
    });
  });

  it('resumes a failed update', async () => {
    const { apply, logs } = await startDriver();
    const update = {
      preupdate: 'echo preupdate',
      update: 'ctx workflow_id; [ -e ok ] || ! touch ok',
    };
    const { object } = await apply({ update, properties: { size: 1 } });
    const failed = await apply({ update, properties: { size: 2 } }, object);
    const resumed = await apply({ update, properties: { size: 2 } }, failed.object);
    expect([failed.diagnostics.length, resumed.diagnostics.length]).toEqual([1, 0]);
    expect(logs).toEqual(['preupdate', 'update', 'update']);
  });
});

describe('uninstalling', () => {
  const uninstall = echoing('prestop', 'stop', 'unlink:db_1:source', 'delete');

  it.each([
    ['create', Object.keys(uninstall)],
    ['configure', Object.keys(uninstall)],
    ['postconfigure:db_1:source', ['unlink:db_1:source', 'delete']],
    ['start', Object.keys(uninstall)],
  ])('follows Cloudify after an install that failed at %s', async (failing, expected) => {
    const { apply, destroy, logs } = await startDriver();
    const install = { create: '', configure: '', 'postconfigure:db_1:source': '', start: '' };
    const node = { install: { ...install, [failing]: 'exit 1' }, uninstall };
    expect(await destroy(node, (await apply(node)).object)).toEqual({
      object: null,
      diagnostics: [],
    });
    expect(logs).toEqual(expected);
  });

  it('skips what is done when tried again', async () => {
    const { apply, destroy, logs } = await startDriver();
    const node = {
      uninstall: { stop: 'echo stop', delete: 'echo delete; [ -e ok ] || ! touch ok' },
    };
    const failed = await destroy(node, (await apply(node)).object);
    expect((await destroy(node, failed.object)).object).toBeNull();
    expect(logs).toEqual(['stop', 'delete', 'delete']);
  });

  it.each([{ uninstall: 'delete' }, { scripts: {} }])(
    'refuses stored scripts with %j',
    async (damage) => {
      const { apply, session, context } = await startDriver();
      const { object: prior } = await apply({ uninstall });
      const late = { ...lower({ uninstall }).late, ...damage };
      expect(await session.apply(subject, { prior, planned: null, late }, context)).toMatchObject({
        object: prior,
        diagnostics: [{ code: 'invalid-state' }],
      });
    },
  );
});

describe('retrying', () => {
  const counting = 'echo "$(ctx -j operation retry_number)"';

  it.each([
    ['a failure', 'exit 1', ['0', '1', '2'], 'failed with exit code 1 on attempt 3'],
    [
      'a request',
      'ctx retry_operation later; true',
      ['0', '1', '2'],
      'asked to be retried (later)',
    ],
    ['an abort', 'ctx abort-operation "no way"; true', ['0'], 'was aborted (no way)'],
    [
      'two verdicts',
      'ctx returns 1; ctx retry_operation',
      ['0'],
      'only abort, retry or return once',
    ],
  ])('with two retries, handles %s', async (_name, text, attempts, message) => {
    const { run, logs } = await startDriver();
    const { diagnostics } = await run({ text: `${counting}; ${text}`, maxRetries: 2 });
    expect(logs.filter((line) => /^\d$/.test(line))).toEqual(attempts);
    expect(diagnostics[0]?.message).toContain(message);
  });

  it("carries writes across attempts, and prefers the script's own delay", async () => {
    const { run } = await startDriver();
    const text = `ctx instance runtime_properties seen && exit; ${set('seen', 'yes')}; ctx retry_operation wait @0`;
    expect((await run({ text, maxRetries: -1, retryInterval: 3600 })).diagnostics).toEqual([]);
  });
});
