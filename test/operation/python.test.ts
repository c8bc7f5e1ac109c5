import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { pythonModules } from '../../src/catalog/script/python-package.js';
import { objectOf } from '../../src/drivers/operation/object.js';
import type { ScriptStep } from '../../src/model/script-program.js';
import { conceal, reveal } from '../../src/model/secret.js';
import { ExactNumber, type ValueMap } from '../../src/model/value.js';
import { eventually, lower, startDriver, type StepSketch } from './harness.js';

const prelude = `from cloudify import ctx
from cloudify.state import ctx_parameters as inputs
from cloudify.exceptions import *
`;

function python(body: string, step: Partial<ScriptStep> = {}): StepSketch {
  return { script: 'scripts/task.py', text: prelude + body, ...step };
}

/** Runs a script on an instance that has these runtime properties, as `props`. */
async function withProperties(properties: ValueMap, body: string) {
  const driver = await startDriver();
  const create = python(`props = ctx.instance.runtime_properties\n${body}`);
  const node = { install: { create } };
  const unfinished = { phase: 'install', operation: 'create', done: [], due: ['create'] } as const;
  const prior = objectOf(lower(node).inputs, { id: 'a', properties, memo: {} }, unfinished);
  const { object, diagnostics } = await driver.apply(node, prior);
  return { ...driver, diagnostics, after: object?.value['runtime_properties'] ?? null };
}

describe('a Python script', () => {
  it('is the main module, and has its node, its inputs and its arguments', async () => {
    const { apply, logs } = await startDriver();
    const inputs = { n: new ExactNumber('9007199254740993'), process: { args: ['a b'] } };
    const body = `import os, sys
print(__name__, sys.argv[1:], inputs.n + 1, list(inputs), 'n' in os.environ)
print(ctx.node.id, ctx.node.properties['tls'], ctx.instance.id, ctx.instance.host_ip, ctx.type)
ctx.logger.warning('%s of %s', ctx.operation.retry_number, ctx.deployment.id)
ctx.returns({'ok': True})`;
    await apply({
      properties: { tls: ['é', null] },
      install: { create: python(body, { inputs }) },
    });
    expect(logs).toEqual([
      "__main__ ['a', 'b'] 9007199254740994 ['n'] False",
      "web ['é', None] web_1 10.0.0.1 node-instance",
      'warning: 0 of prod',
      "create returned {'ok': True}",
    ]);
  });

  it('has every name that a plan lets it import', async () => {
    const { run } = await startDriver();
    const imports = [...pythonModules].map(
      ([it, names]) => `from cloudify.${it} import ${names.join()}`,
    );
    expect((await run(python(imports.join('\n')))).diagnostics).toEqual([]);
  });

  it('takes inputs and properties that no environment could hold', async () => {
    const { apply } = await startDriver();
    const big = 'é\0'.repeat(1_000_000);
    const body = `ctx.instance.runtime_properties['all'] = inputs['a=b'] + ctx.node.properties['big']`;
    const create = python(body, { inputs: { 'a=b': big } });
    const { object } = await apply({ properties: { big }, install: { create } });
    expect(object?.value['runtime_properties']).toEqual({ all: big + big });
  });

  it.each([
    ['by its first line', `#!/usr/bin/env python3\nfrom ctxwrapper import ctx\nBODY`],
    ['in a shell script', `python3 - <<'END'\nfrom cloudify import ctx\nBODY\nEND`],
  ])('has ctx when it is started %s', async (_, text) => {
    const { run, temporary } = await startDriver();
    const body = `import os; ctx.instance.runtime_properties.update(a=os.environ['A'], id=ctx('node id'))`;
    const { object } = await run({ text: text.replace('BODY', body), inputs: { A: 'x' } });
    expect(object?.value['runtime_properties']).toEqual({ a: 'x', id: 'web' });
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('shares ctx among threads', async () => {
    const body = `from concurrent.futures import ThreadPoolExecutor
list(ThreadPoolExecutor(8).map(lambda n: props.__setitem__(str(n), n), range(50)))`;
    const { after } = await withProperties({}, body);
    expect(after).toEqual(Object.fromEntries(Array.from({ length: 50 }, (_, n) => [n, n])));
  });

  it('logs as it runs, and keeps what it set when it is cancelled', async () => {
    const { run, logs, cancellation } = await startDriver();
    const body = `import time
ctx.instance.runtime_properties['made'] = []
ctx.instance.runtime_properties['made'].append('vm')
print('waiting')
time.sleep(600)`;
    const running = run(python(body));
    await expect.poll(() => logs, eventually).toEqual(['waiting']);
    cancellation.abort();
    expect((await running).object?.value['runtime_properties']).toEqual({ made: ['vm'] });
  });
});

describe('runtime properties in Python', () => {
  it.each([
    ["props['a']['list'].append(2); del props['b']", { a: { list: [1, 2] } }],
    ["props.pop('a'); props.setdefault('x.y', {})[1] = 2", { b: true, 'x.y': { 1: 2 } }],
    ["ctx.instance.runtime_properties = {'get': None}", { get: null }],
    ["props.clear(); ctx.instance.update(); props['b'] = 1", { b: 1 }],
    ["import copy; copy.deepcopy(props)['b'] = 0; props.pop('a')", { b: true }],
    ["props['a'] = 1; ctx.instance.refresh(); import os; os._exit(0)", { a: 1, b: true }],
  ])('are a dict: %s', async (body, expected) => {
    const { after, diagnostics } = await withProperties({ a: { list: [1] }, b: true }, body);
    expect([diagnostics, after]).toEqual([[], expected]);
  });

  it('are recorded by update, while the script still runs', async () => {
    const body = `props['a'] = [1]; props['a'].append(2); ctx.instance.update(); del props['a']`;
    const { checkpoints, after, logs } = await withProperties({}, body);
    expect(checkpoints.at(-1)?.value['runtime_properties']).toEqual({ a: [1, 2] });
    expect([after, logs]).toEqual([{}, []]);
  });

  it('stay secret where they were', async () => {
    const before = { db: { password: conceal('p') }, key: conceal('k') };
    const { after } = await withProperties(
      before,
      `props['db']['user'] = 'u'; props['key'] += '2'`,
    );
    expect(reveal(after)).toEqual({
      value: { db: { password: 'p', user: 'u' }, key: 'k2' },
      paths: [['db', 'password'], ['key']],
    });
  });

  it('fail the operation if one is not JSON, and the others are kept', async () => {
    const { after, diagnostics } = await withProperties({}, `props.update(a={1}, b=1)`);
    expect(diagnostics[0]?.message).toContain('must be JSON, and these are not: a');
    expect(after).toEqual({ b: 1 });
  });

  it("are deleted on a relationship's target", async () => {
    const { apply, values } = await startDriver();
    values.set('topoplan_operation.db', { runtime_properties: { old: 1, kept: [] } });
    const body = `theirs = ctx.target.instance.runtime_properties
theirs['kept'].append(theirs.pop('old'))`;
    await apply({ install: { 'establish:db_1:source': python(body) } });
    expect(values.get('topoplan_operation.db')).toEqual({ runtime_properties: { kept: [1] } });
  });
});

describe('a Python script that fails', () => {
  it('shows a traceback of its own lines', async () => {
    const { run, logs } = await startDriver();
    await run(python(`def f():\n    ctx.node.properties['a'] = 1\nf()`));
    expect(logs.filter((line) => /File|Error/.test(line))).toEqual([
      'warning:   File "scripts/task.py", line 6, in <module>',
      'warning:   File "scripts/task.py", line 5, in f',
      'warning: cloudify.exceptions.NonRecoverableError: These properties are read-only.',
    ]);
  });

  const onRequest = { maxRetries: 3, retryInterval: 0 };
  it.each([
    ["raise RecoverableError('soon', retry_after=0)", 'retried (soon) on attempt 4'],
    ["ctx.returns(1); raise OperationRetry('soon')", 'retried (soon) on attempt 4'],
    ["ctx.operation.retry('soon')", 'retried (soon) on attempt 4'],
    ["ctx.retry_operation('soon')", 'retried (soon) on attempt 4'],
    ['1 / 0', 'exit code 1 on attempt 2'],
    ['raise SystemExit(3)', 'exit code 3 on attempt 2'],
    ["ctx.operation.retry(); raise NonRecoverableError('no')", 'was aborted (no).'],
    ["ctx.abort_operation('no')", 'was aborted (no).'],
    ['(', 'File "scripts/task.py", line 4'],
  ])('is retried as it asks: %s', async (body, message) => {
    const { run } = await startDriver();
    const { diagnostics } = await run(python(body, { maxRetries: 1, onRequest }));
    expect(diagnostics[0]?.message).toContain(message);
  });
});
