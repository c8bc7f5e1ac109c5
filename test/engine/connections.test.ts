import { beforeEach, describe, expect, it } from 'vitest';
import { Call, Reference } from '../../src/model/expression.js';
import { hasChanges } from '../../src/model/plan.js';
import { actionsOf, Bench, idOf, type Sketches } from './bench.js';

let bench: Bench;
beforeEach(() => void (bench = new Bench()));

describe('settings that name another place', () => {
  it.each(['region', 'account'])(
    'by %s, delete from the old and create in the new',
    async (name) => {
      await bench.apply({ a: { settings: { [name]: 'north' } } });
      const moved = { a: { settings: { [name]: 'south' } } };
      const plan = await bench.plan(moved);
      expect(plan).toMatchObject({
        drift: [],
        changes: [{ action: 'replace', reason: { kind: 'relocated', settings: [name] } }],
      });
      await bench.carryOut(plan, moved);
      expect([...bench.world.things.values()]).toMatchObject([{ region: 'south' }]);
    },
  );

  it('leave alone a resource that both places show', async () => {
    await bench.apply({ a: { inputs: { global: true }, settings: { region: 'north' } } });
    expect(
      hasChanges(
        await bench.plan({ a: { inputs: { global: true }, settings: { region: 'south' } } }),
      ),
    ).toBe(false);
  });
});

it('deletes with the credentials of today, and stores none of them', async () => {
  bench.secrets.set('token', 'first-token');
  await bench.apply({
    a: { settings: { region: 'north', token: new Call('get_secret', ['token']) } },
  });
  expect(bench.stored.snapshot).not.toMatch(/first-token|ciphertext/);
  bench.secrets.set('token', 'second-token');
  await bench.apply({});
  expect(bench.world.sessions.at(-1)).toEqual({ region: 'north', token: 'second-token' });
  expect(bench.world.things.size).toBe(0);
});

describe('settings from another resource', () => {
  const stack = (fixed: number): Sketches => ({
    cluster: { inputs: { fixed } },
    app: { settings: { region: idOf('cluster') } },
    user: { after: ['app'] },
  });

  it('create both in one run, and delete in reverse', async () => {
    await bench.apply(stack(1));
    expect(bench.world.things.get('id-2')).toMatchObject({ address: 'thing.app', region: 'id-1' });
    bench.takeCalls();
    await bench.apply({});
    expect(bench.takeCalls()).toEqual(['delete user', 'delete app', 'delete cluster']);
  });

  it('defer what exists while they are unknown, and what depends on it', async () => {
    await bench.apply(stack(1));
    bench.takeCalls();
    const plan = await bench.plan(stack(2));
    expect(plan.deferred.map(({ address }) => address)).toEqual(['thing.app', 'thing.user']);
    await bench.carryOut(plan, stack(2));
    expect(bench.takeCalls()).toEqual(['delete cluster', 'create cluster']);
    expect(actionsOf(await bench.plan(stack(2)))).toEqual({ 'thing.app': 'replace' });
  });
});

describe('a look-up', () => {
  const stack = (loose: number): Sketches => ({
    base: { inputs: { loose } },
    query: { isData: true, after: ['base'] },
    user: { inputs: { loose: new Reference('data.thing.query', ['id'], 'required') } },
  });

  it('waits for apply only while something that it depends on is to change', async () => {
    await bench.apply(stack(1));
    expect(actionsOf(await bench.plan(stack(1)))).toEqual({});
    expect(actionsOf(await bench.plan(stack(2)))).toEqual({
      'data.thing.query': 'read',
      'thing.base': 'update',
      'thing.user': 'update',
    });
  });

  it('calls no update that turns out to change nothing', async () => {
    await bench.apply(stack(1));
    bench.takeCalls();
    await bench.apply(stack(2));
    expect(bench.takeCalls()).toEqual(['update base']);
  });
});
