import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Rollout } from '../../src/model/fleet.js';
import { actionsOf, Bench, type Sketch, type Sketches } from './bench.js';

const clusters = 'abcdefgh'.split('');

function web(loose: number): Sketches {
  return Object.fromEntries(clusters.map((id) => [`web@${id}`, { inputs: { loose } }]));
}

function rollout(failures = 0): { rollout: Rollout } {
  const waves = [
    { kind: 'count', amount: 1 },
    { kind: 'percent', amount: 25 },
  ] as const;
  return { rollout: { waves, maxFailures: { kind: 'count', amount: failures }, timeout: 1 } };
}

async function deployed(): Promise<Bench> {
  const bench = new Bench();
  await bench.apply(web(1));
  bench.takeCalls();
  return bench;
}

describe('a rollout', () => {
  it('takes a first cluster, then a share, then the rest', async () => {
    const bench = await deployed();
    const plan = await bench.plan(web(2), rollout());
    expect(plan.waves).toEqual([['a'], ['b', 'c'], ['d', 'e', 'f', 'g', 'h']]);
    await bench.carryOut(plan, web(2));
    expect(bench.events.filter(({ kind }) => kind === 'wave-started')).toHaveLength(3);
    expect(bench.takeCalls()).toHaveLength(8);
  });

  it('stops at a cluster that is not ready, and does not pass it when run again', async () => {
    const bench = await deployed();
    bench.world.unready.add('a');
    for (let run = 0; run < 2; run++) {
      const { problems, failed, skipped } = await bench.apply(web(2), rollout());
      expect(problems.map(({ code }) => code)).toEqual(['not-ready', 'rollout-stopped']);
      expect([failed, skipped.length]).toEqual([['thing.web["a"]'], 7]);
    }
    expect(bench.takeCalls()).toEqual(['update web@a']);
    await bench.apply(web(2), { ...rollout(), excludeCluster: ['a'] });
    expect(bench.takeCalls()).toHaveLength(7);
  });

  it('goes on within its budget, and stops past it', async () => {
    const bench = await deployed();
    bench.world.faultOf = (_, address) => (/"[ac]"/.test(address) ? 'refuse' : undefined);
    await bench.apply(web(2), rollout(1));
    expect(bench.takeCalls()).toEqual(['update web@b']);
    await bench.apply(web(2), rollout(2));
    expect(bench.takeCalls()).toHaveLength(5);
  });

  it('does not count a cluster that stops answering as a failure', async () => {
    const bench = await deployed();
    const plan = await bench.plan(web(2), rollout());
    bench.world.down.add('b');
    expect(await bench.carryOut(plan, web(2))).toMatchObject({ done: { update: 7 }, problems: [] });
  });

  it('gives an app that waits for all of another its own first cluster', async () => {
    const after = clusters.map((id) => `web@${id}`);
    const sketches = { ...web(1), 'cache@a': { after }, 'cache@b': { after } };
    const { waves } = await new Bench().plan(sketches, rollout());
    expect(waves.slice(3)).toEqual([['a'], ['b']]);
  });

  it('converges on any mix of placed and unplaced resources', async () => {
    const names = ['x', 'y', 'z', 'w'].flatMap((node) =>
      node === 'y' ? [node] : ['a', 'b', 'c'].map((id) => `${node}@${id}`),
    );
    const sketch = fc.record({
      inputs: fc.record({ loose: fc.nat(1), fixed: fc.nat(1) }),
      after: fc.subarray(names, { maxLength: 2 }),
      isChosen: fc.boolean(),
      createBeforeDestroy: fc.boolean(),
    });
    const blueprint = fc
      .dictionary(fc.constantFrom(...names), sketch, { minKeys: 3 })
      .map((all) => {
        const isEarlier = (name: string) => (other: string) =>
          other in all && names.indexOf(other) < names.indexOf(name);
        return Object.fromEntries<Sketch>(
          Object.entries(all).map(([name, it]) => [
            name,
            { ...it, after: it.after.filter(isEarlier(name)) },
          ]),
        );
      });
    const converges = fc.asyncProperty(
      fc.array(blueprint, { minLength: 2, maxLength: 4 }),
      async (history) => {
        const bench = new Bench();
        if (history.length % 2 === 0)
          bench.reviewer = { review: async () => [], denialsOf: () => [], learn: () => {} };
        for (const sketches of history) {
          expect((await bench.apply(sketches, rollout())).problems).toEqual([]);
          expect(actionsOf(await bench.plan(sketches))).toEqual({});
          expect(bench.world.things.size).toBe(Object.keys(sketches).length);
        }
      },
    );
    await fc.assert(converges, {
      seed: 4,
      numRuns: Number(process.env['TOPOPLAN_TEST_RUNS'] ?? 200),
    });
  });
});
