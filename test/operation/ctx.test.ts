import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { objectOf } from '../../src/drivers/operation/object.js';
import { conceal, reveal } from '../../src/model/secret.js';
import { lower, startDriver } from './harness.js';

const properties = { port: 80, off: false, tls: { on: true, hosts: ['a', 'é'] }, 'x-y': 'z' };

describe('ctx', () => {
  it.each([
    ['node id', 'web'],
    ['node type', 'cloudify.nodes.Root'],
    ['node properties port', '80'],
    ['node properties x-y', 'z'],
    ['node properties off', ''],
    ['-j node properties off', 'false'],
    ['node properties tls', "{'on': True, 'hosts': ['a', 'é']}"],
    ['node properties tls --json-output', '{"on": true, "hosts": ["a", "\\u00e9"]}'],
    ["node properties 'tls.hosts[1]'", 'é'],
    ['node properties get absent fallback', 'fallback'],
    ['instance id', 'web_1'],
    ['instance host-ip', '10.0.0.1'],
    ['-j instance runtime-properties', '{}'],
    ['deployment id', 'prod'],
    ['-t 5 blueprint id', 'shop'],
    ['workflow-id', 'install'],
    ['operation name', 'cloudify.interfaces.lifecycle.create'],
  ])('prints %s', async (args, expected) => {
    const { apply, file } = await startDriver();
    const { diagnostics } = await apply({ properties, install: { create: `ctx ${args} >out` } });
    expect([diagnostics, file('out')]).toEqual([[], expected]);
  });

  it.each([
    ['node properties absent', 'illegal path: absent'],
    ['node properties port 81', 'read-only'],
    ['node propertys port', 'Did you mean "properties"?'],
    ['instance runtime_properties a two words', 'too many arguments'],
    ["instance runtime_properties 'a[0].b' 1", 'illegal path'],
    ['instance runtime_properties a @nope', 'is not JSON'],
    ['instance runtime_properties pop a', 'illegal path: a'],
    ['instance relationships', 'the relationships of web were not planned'],
    ['target node id', "only in a relationship's operation"],
    ['download_directory absent', 'there is no folder absent'],
    ['get_resource absent.txt', 'there is no absent.txt'],
    ['get_resource ../outside.txt', "not a path inside the blueprint's folder"],
  ])('refuses %s', async (args, message) => {
    const { apply } = await startDriver();
    const { diagnostics } = await apply({ properties, install: { create: `ctx ${args}` } });
    expect(diagnostics[0]?.message).toContain(message);
  });

  it('writes text exactly, JSON after @, and through paths', async () => {
    const { run } = await startDriver();
    const { object } = await run(`set -e
      put() { ctx instance runtime_properties "$@"; }
      put text 'a "b"
%s\\n $x'
      put empty ''
      put a.list '@[1, {"b": 2}]'
      put 'a.list[1].c' 3
      put 'a.list[0]' @null`);
    expect(object?.value['runtime_properties']).toEqual({
      text: 'a "b"\n%s\\n $x',
      empty: '',
      a: { list: [null, { b: 2, c: '3' }] },
    });
  });

  it('reveals a secret to the script, and keeps it secret through a nested write', async () => {
    const { apply, file } = await startDriver();
    const create = `ctx instance runtime_properties db.password >out
      ctx instance runtime_properties db.user admin`;
    const { inputs } = lower({ install: { create } });
    const unfinished = {
      phase: 'install',
      operation: 'create',
      done: [],
      due: ['create'],
    } as const;
    const prior = objectOf(
      inputs,
      { id: 'a', properties: { db: conceal({ password: 'p' }) }, memo: {} },
      unfinished,
    );
    const { object } = await apply({ install: { create } }, prior);
    expect(file('out')).toBe('p');
    expect(reveal(object?.value['runtime_properties'] ?? null)).toEqual({
      value: { db: { password: 'p', user: 'admin' } },
      paths: [['db']],
    });
  });

  it('answers concurrent calls, each with its own reply', async () => {
    const { run } = await startDriver();
    const numbers = Array.from({ length: 40 }, (_, index) => String(index));
    const { object } = await run(`for n in ${numbers.join(' ')}; do
        (ctx instance runtime_properties "k$n" "$(ctx node properties get absent $n)") &
      done; wait`);
    expect(object?.value['runtime_properties']).toEqual(
      Object.fromEntries(numbers.map((number) => [`k${number}`, number])),
    );
  });

  it('logs in step with what the script prints', async () => {
    const { run, logs } = await startDriver();
    await run('echo one; ctx logger error two; echo three; ctx logger warn four');
    expect(logs).toEqual(['one', 'error: two', 'three', 'warning: four']);
  });

  it('hands over files of the blueprint byte for byte', async () => {
    const { run, folder, file } = await startDriver();
    const content = Buffer.alloc(300_000, Buffer.from([0, 255, 10]));
    writeFileSync(join(folder, 'data.bin'), content);
    await run(`mkdir in; cd in; ctx get_resource data.bin >got
      ctx download_resource data.bin '@{"target_path": "named"}'
      ctx download-resource data.bin >../path`);
    const copies = [join(folder, 'in/got'), join(folder, 'in/named'), file('path')];
    expect(copies.map((path) => readFileSync(path).equals(content))).toEqual([true, true, true]);
  });
});

describe('ctx in a relationship', () => {
  it('writes on the source and amends the target', async () => {
    const { apply, values } = await startDriver();
    values.set('topoplan_operation.db', { runtime_properties: { clients: { other: 'x' } } });
    const { object } = await apply({
      install: {
        'establish:db_1:source': `set -e
          ctx target instance runtime_properties clients.web "$(ctx source instance id)"
          ctx source instance runtime_properties port "$(ctx target node properties port)"
          ctx source instance runtime_properties as "$(ctx target instance runtime_properties clients.web)"`,
      },
    });
    expect(object?.value['runtime_properties']).toEqual({ port: '5432', as: 'web_1' });
    expect(values.get('topoplan_operation.db')).toEqual({
      runtime_properties: { clients: { other: 'x', web: 'web_1' } },
    });
  });

  it('loses no write when many sources change one target at once', async () => {
    const { apply, values } = await startDriver();
    const text = `count=$(ctx target instance runtime_properties get count)
      ctx target instance runtime_properties count @$((count + 1))`;
    const node = { install: { 'establish:db_1:source': text } };
    await Promise.all(Array.from({ length: 8 }, () => apply(node)));
    expect(values.get('topoplan_operation.db')).toEqual({ runtime_properties: { count: 8 } });
  });
});
