import { beforeEach, describe, expect, it } from 'vitest';
import { hasChanges } from '../../src/model/plan.js';
import { actionsOf, Bench, idOf, type Sketches } from './bench.js';

let bench: Bench;
beforeEach(() => void (bench = new Bench()));

async function start(sketches: Sketches): Promise<void> {
  await bench.apply(sketches);
  bench.takeCalls();
}

const pair = (fixed: number, lifecycle = {}): Sketches => ({
  base: { inputs: { fixed }, ...lifecycle },
  user: { inputs: { loose: idOf('base') } },
});

describe('replacement', () => {
  it('deletes first by default', async () => {
    await start(pair(1));
    await bench.apply(pair(2));
    expect(bench.takeCalls()).toEqual(['delete base', 'create base', 'update user']);
  });

  it('with create_before_destroy, deletes the old object once nothing uses it', async () => {
    await start(pair(1));
    await bench.apply(pair(2, { createBeforeDestroy: true }));
    expect(bench.takeCalls()).toEqual(['create base', 'update user', 'delete base']);
  });

  it('keeps the old object in state until it is deleted', async () => {
    const next = pair(2, { createBeforeDestroy: true });
    await start(pair(1));
    bench.world.faultOf = (operation) => (operation === 'update' ? 'refuse' : undefined);
    await bench.apply(next);
    expect(bench.state.resources.filter(({ deposed }) => deposed)).toHaveLength(1);
    bench.world.faultOf = () => undefined;
    await bench.apply(next);
    expect(bench.takeCalls()).toEqual(['create base', 'update user', 'delete base']);
  });

  it('forces creating first onto dependencies', async () => {
    const stack = (fixed: number): Sketches => ({
      base: { inputs: { fixed } },
      user: { inputs: { fixed: idOf('base') }, createBeforeDestroy: true },
    });
    await start(stack(1));
    await bench.apply(stack(2));
    expect(bench.takeCalls()).toEqual(['create base', 'create user', 'delete user', 'delete base']);
  });

  it('reinstalls what a replaced host contains, and never leaves it out', async () => {
    const stack = (fixed: number): Sketches => ({
      host: { inputs: { fixed } },
      app: { within: 'host' },
    });
    await start(stack(1));
    await expect(bench.plan(stack(2), { target: ['host'] })).rejects.toThrow('must be reinstalled');
    const plan = await bench.plan(stack(2));
    expect(actionsOf(plan)).toEqual({ 'thing.app': 'replace', 'thing.host': 'replace' });
    expect(plan.changes[0]?.reason).toEqual({ kind: 'replaced-with', address: 'thing.host' });
  });

  it('replaces what a failed creation left', async () => {
    bench.world.faultOf = () => 'partial';
    await bench.apply({ a: {} });
    expect((await bench.plan({ a: {} })).changes).toMatchObject([
      { action: 'replace', reason: { kind: 'tainted' } },
    ]);
  });

  it('never turns an update into a replacement', async () => {
    await start({ a: { inputs: { loose: 1 } } });
    const next = { a: { inputs: { loose: 2 } } };
    const plan = await bench.plan(next);
    bench.world.replacesEverything = true;
    const { problems } = await bench.carryOut(plan, next);
    expect(problems).toMatchObject([{ code: 'plan-broken', address: 'thing.a' }]);
    expect(bench.takeCalls()).toEqual([]);
  });

  it('never applies a value other than the one that the plan showed', async () => {
    const plan = await bench.plan({ a: { inputs: { loose: 1 } } });
    const { problems } = await bench.carryOut(plan, { a: { inputs: { loose: 2 } } });
    expect(problems).toMatchObject([{ code: 'plan-broken', path: ['loose'] }]);
    expect(bench.takeCalls()).toEqual([]);
  });
});

describe('removal', () => {
  it('updates a user before deleting what it no longer uses', async () => {
    await start(pair(1));
    await bench.apply({
      other: { inputs: { fixed: 2 } },
      user: { inputs: { loose: idOf('other') } },
    });
    expect(bench.takeCalls()).toEqual(['create other', 'update user', 'delete base']);
  });

  it('deletes before creating the same thing under another name', async () => {
    await start(pair(1));
    await bench.apply({
      other: { inputs: { fixed: 1 } },
      user: { inputs: { loose: idOf('other') } },
    });
    expect(bench.takeCalls()).toEqual(['delete base', 'create other', 'update user']);
  });

  it('keeps the order of deletions across a resource that is gone', async () => {
    await start({ a: {}, b: { after: ['a'] }, c: { after: ['b'] } });
    bench.world.things.delete('id-2');
    bench.parallelism = 1;
    await bench.apply({}, { goal: 'destroy' });
    expect(bench.takeCalls()).toEqual(['delete c', 'delete a']);
  });

  it.each([
    ['replace', pair(2, { protect: true }), 'converge'],
    ['delete', {}, 'converge'],
    ['delete', pair(1), 'destroy'],
  ] as const)('refuses to %s what is protected', async (verb, next, goal) => {
    await start(pair(1, { protect: true }));
    await expect(bench.plan(next, { goal })).rejects.toThrow(
      `protected, and this plan would ${verb} it`,
    );
  });

  it('shows and records a change of protection', async () => {
    await start(pair(1, { protect: true }));
    expect(hasChanges(await bench.plan(pair(1)))).toBe(true);
    await bench.apply(pair(1));
    await bench.apply({});
    expect(bench.takeCalls()).toEqual(['delete user', 'delete base']);
  });
});

describe('renaming', () => {
  const renamed = {
    core: { inputs: { fixed: 1 }, renamedFrom: ['base'] },
    user: { inputs: { loose: idOf('core') } },
  };

  it('moves the record and touches nothing', async () => {
    await start(pair(1));
    expect((await bench.plan(renamed)).moves).toEqual([{ from: 'thing.base', to: 'thing.core' }]);
    await bench.apply(renamed);
    expect(hasChanges(await bench.plan(renamed))).toBe(false);
    await bench.apply({});
    expect(bench.takeCalls()).toEqual(['delete user', 'delete core']);
  });

  it('refuses when state holds both names', async () => {
    await start({ ...pair(1), core: {} });
    await expect(bench.plan(renamed)).rejects.toThrow('State holds both thing.core and thing.base');
  });
});

describe('drift', () => {
  const tamper = (): void =>
    void Object.assign(bench.world.things.get('id-1')?.value ?? {}, { loose: 'theirs' });

  it('is reported and put right', async () => {
    const stack = { a: { inputs: { loose: 'ours' } } };
    await start(stack);
    tamper();
    const plan = await bench.plan(stack);
    expect(plan.drift).toMatchObject([{ before: { loose: 'ours' }, after: { loose: 'theirs' } }]);
    expect(actionsOf(plan)).toEqual({ 'thing.a': 'update' });
    expect(hasChanges(await bench.plan(stack, { refresh: false }))).toBe(false);
  });

  it('is neither where changes are ignored', async () => {
    const stack = { a: { inputs: { loose: 'ours' }, ignoreChanges: [['loose']] } };
    await start(stack);
    tamper();
    const plan = await bench.plan(stack);
    expect([plan.drift, hasChanges(plan)]).toEqual([[], false]);
  });
});
