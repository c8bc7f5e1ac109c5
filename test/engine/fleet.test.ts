import { describe, expect, it } from 'vitest';
import { actionsOf, Bench, type Sketches } from './bench.js';

const deferredIn = ({ deferred }: { deferred: readonly { address: string }[] }): string[] =>
  deferred.map(({ address }) => address);

describe('a cluster that does not answer', () => {
  const both = (loose: number): Sketches => ({
    base: {},
    'web@a': { inputs: { loose }, after: ['base'] },
    'web@b': { inputs: { loose }, after: ['base'] },
    dns: { inputs: { loose }, after: ['web@a', 'web@b'] },
  });

  it('keeps its resources and what waits for them, and holds no other cluster up', async () => {
    const bench = new Bench();
    await bench.apply(both(1));
    bench.world.down.add('a');
    const plan = await bench.plan(both(2));
    expect(actionsOf(plan)).toEqual({ 'thing.web["b"]': 'update' });
    expect(deferredIn(plan)).toEqual(['thing.dns', 'thing.web["a"]']);
    expect(plan.drift).toEqual([]);
    await bench.carryOut(plan, both(2));
    bench.world.down.clear();
    expect(actionsOf(await bench.plan(both(2)))).toEqual({
      'thing.web["a"]': 'update',
      'thing.dns': 'update',
    });
  });

  it('keeps what its resources depend on through a destroy', async () => {
    const bench = new Bench();
    await bench.apply(both(1));
    bench.takeCalls();
    bench.world.down.add('a');
    const plan = await bench.plan({}, { goal: 'destroy' });
    expect(deferredIn(plan)).toEqual(['thing.base', 'thing.web["a"]']);
    await bench.carryOut(plan, {});
    expect(bench.takeCalls()).toEqual(['delete dns', 'delete web@b']);
    expect(bench.state.resources).toHaveLength(2);
  });

  it('is no failure when it goes after the plan', async () => {
    const bench = new Bench();
    const plan = await bench.plan(both(1));
    bench.world.down.add('a');
    expect(await bench.carryOut(plan, both(1))).toMatchObject({
      done: { create: 2 },
      deferred: ['thing.dns', 'thing.web["a"]'],
      problems: [],
    });
  });
});

describe('an app that moves', () => {
  const on = (cluster: string): Sketches => ({ [`web@${cluster}`]: { isChosen: true } });
  const started = async (): Promise<Bench> => {
    const bench = new Bench();
    await bench.apply(on('a'));
    bench.takeCalls();
    return bench;
  };

  it('comes to its new cluster before it leaves the old', async () => {
    const bench = await started();
    await bench.apply(on('b'));
    expect(bench.takeCalls()).toEqual(['create web@b', 'delete web@a']);
  });

  it('stays if the new cluster fails, does not answer or is left out', async () => {
    const bench = await started();
    bench.world.faultOf = (operation) => (operation === 'create' ? 'refuse' : undefined);
    await bench.apply(on('b'));
    await bench.apply(on('b'), { excludeCluster: ['b'] });
    bench.world.down.add('b');
    await bench.apply(on('b'));
    expect(bench.takeCalls()).toEqual([]);
  });

  it('stays in a rollout until it is ready on the new cluster, whatever the budget', async () => {
    const bench = await started();
    bench.world.unready.add('b');
    const many = { kind: 'count', amount: 9 } as const;
    const options = { rollout: { waves: [many], maxFailures: many, timeout: 1 } };
    await bench.apply(on('b'), options);
    await bench.apply(on('b'), { rollout: { ...options.rollout, waves: [] } });
    await bench.apply(on('b'), { excludeCluster: ['b'] });
    bench.world.down.add('b');
    await bench.apply(on('b'));
    expect(bench.takeCalls()).toEqual(['create web@b']);
  });

  it('leaves a cluster although an unrelated new one does not answer', async () => {
    const bench = await started();
    bench.world.down.add('c');
    await bench.apply({ 'web@b': {}, 'web@c': {} });
    expect(bench.takeCalls()).toEqual(['create web@b', 'delete web@a']);
  });
});
