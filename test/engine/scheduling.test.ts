import { beforeEach, describe, expect, it } from 'vitest';
import { actionsOf, Bench, type Sketches } from './bench.js';

let bench: Bench;
beforeEach(() => void (bench = new Bench()));

const stack: Sketches = { a: {}, b: { after: ['a'] }, c: { after: ['b'] }, d: {} };
const many = (count: number, chained = false): Sketches =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `n${n}`,
      { after: chained && n ? [`n${n - 1}`] : [] },
    ]),
  );

describe('a run', () => {
  it('lets a failure stop its dependents and nothing else', async () => {
    bench.world.faultOf = (_operation, address) => (address === 'thing.b' ? 'refuse' : undefined);
    expect(await bench.apply(stack)).toMatchObject({
      done: { create: 2 },
      failed: ['thing.b'],
      skipped: ['thing.c'],
    });
    expect(bench.takeCalls().toSorted()).toEqual(['create a', 'create d']);
  });

  it.each([1, 3, 10])('works on %i resources at a time', async (parallelism) => {
    let [running, most] = [0, 0];
    bench.parallelism = parallelism;
    bench.world.pause = async () => {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    };
    await bench.apply(many(30));
    expect(most).toBe(parallelism);
  });

  it('finishes and records what is in flight when told to stop', async () => {
    bench.world.pause = async () => bench.stop.abort();
    const { problems, skipped } = await bench.apply(stack);
    expect([problems[0]?.code, skipped]).toEqual(['interrupted', ['thing.b', 'thing.c']]);
    expect(bench.state).toMatchObject({ resources: [{}, {}], pending: [] });
  });

  it('has the intent on record before each effect', async () => {
    const intents: number[] = [];
    bench.parallelism = 1;
    bench.world.pause = async () => intents.push(bench.state.pending.length);
    await bench.apply(stack);
    expect(intents).toEqual([1, 1, 1, 1]);
  });

  it('writes nothing when nothing changes', async () => {
    await bench.apply(stack);
    bench.writesLeft = 0;
    expect((await bench.apply(stack)).problems).toEqual([]);
  });

  it('handles a chain of 10,000', async () => {
    expect((await bench.apply(many(10_000, true))).done.create).toBe(10_000);
    expect((await bench.apply({})).done.delete).toBe(10_000);
  });

  it('refuses to plan over a creation whose outcome is unknown', async () => {
    bench.world.faultOf = () => 'crash';
    await bench.apply({ a: {} });
    await expect(bench.plan({ a: {} })).rejects.toMatchObject({
      diagnostics: [{ code: 'needs-recovery' }],
    });
    await expect(bench.recover([{ kind: 'rerun', address: 'a' }])).rejects.toThrow(
      '--rerun does not fit',
    );
  });
});

describe('a selection', () => {
  it.each([
    [{ target: ['b'] }, ['a', 'b']],
    [{ exclude: ['thing.b'] }, ['a', 'd']],
    [{ target: ['c', 'd'], exclude: ['a'] }, ['d']],
  ])('%j creates %j', async (filters, expected) => {
    expect(Object.keys(actionsOf(await bench.plan(stack, filters)))).toEqual(
      expected.map((name) => `thing.${name}`),
    );
  });

  it.each([
    [{ target: ['b'] }, ['b', 'c']],
    [{ exclude: ['b'] }, ['c', 'd']],
  ])('%j destroys %j', async (filters, expected) => {
    await bench.apply(stack);
    const plan = await bench.plan({}, { goal: 'destroy', ...filters });
    expect(Object.keys(actionsOf(plan))).toEqual(expected.map((name) => `thing.${name}`));
  });

  it('replaces on request', async () => {
    await bench.apply(stack);
    expect(actionsOf(await bench.plan(stack, { replace: ['b'] }))).toEqual({
      'thing.b': 'replace',
    });
  });

  it('refuses a name that matches nothing', async () => {
    await expect(bench.plan(stack, { exclude: ['thing.bb'] })).rejects.toThrow(
      'No resource matches "thing.bb"',
    );
  });
});
