import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatAddress } from '../../src/model/address.js';
import { diagnosticsOf } from '../../src/model/diagnostic.js';
import { hasChanges, type Plan } from '../../src/model/plan.js';
import { pulumiFaults } from '../support/pulumi.js';
import { Bench, idOf, type Sketch, type Sketches } from './bench.js';
import { settle } from './settle.js';
import type { Fault } from './world.js';

const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
const rarely = (odds: number): fc.Arbitrary<boolean> => fc.nat(odds).map((draw) => draw === odds);

/** Any order of any names, so that edges come, go and turn round from one blueprint to the next. */
const blueprints: fc.Arbitrary<Sketches> = fc
  .tuple(
    fc.oneof(fc.subarray(names, { minLength: 4 }), fc.shuffledSubarray(names)),
    fc.array(
      fc.record({
        fixed: rarely(4),
        loose: rarely(2),
        createBeforeDestroy: rarely(5),
        edges: fc.array(fc.tuple(fc.nat(6), fc.constantFrom('fixed', 'loose', 'after', 'within')), {
          maxLength: 3,
        }),
      }),
      { minLength: names.length, maxLength: names.length },
    ),
  )
  .map(([order, draws]) =>
    Object.fromEntries(
      order.map((name, index): [string, Sketch] => {
        const {
          fixed = false,
          loose = false,
          createBeforeDestroy = false,
          edges = [],
        } = draws[index] ?? {};
        const to = (kind: string): string[] =>
          edges.flatMap(([pick, how]) =>
            how === kind ? (order.slice(0, index)[pick % index] ?? []) : [],
          );
        const inputs = {
          name,
          fixed: [fixed, ...to('fixed').map(idOf)],
          loose: [loose, ...to('loose').map(idOf)],
        };
        return [name, { inputs, after: to('after'), within: to('within')[0], createBeforeDestroy }];
      }),
    ),
  );

const rounds = fc.record({
  blueprint: blueprints,
  destroy: rarely(7),
  filter: fc.option(fc.tuple(fc.constantFrom('target', 'exclude', 'replace'), fc.nat(6)), {
    freq: 2,
  }),
  faults: fc.array(fc.option(fc.constantFrom<Fault>('refuse', 'partial', 'crash'), { freq: 2 }), {
    maxLength: 8,
  }),
  writes: fc.oneof(
    { arbitrary: fc.constant(Infinity), weight: 3 },
    { arbitrary: fc.nat(12), weight: 1 },
  ),
  vanishes: fc.option(fc.nat(6), { freq: 2 }),
  parallelism: fc.constantFrom(1, 2, 10),
  pauses: fc.array(fc.nat(3), { maxLength: 12 }),
});
type Round = typeof rounds extends fc.Arbitrary<infer T> ? T : never;

it('keeps state valid, deletes in order and converges, over generated edits and failures', async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(
    fc.array(rounds, { minLength: 2, maxLength: 5 }),
    async (script) => {
      const bench = new Bench();
      // Policy adds steps and orderings, which must break none of the others.
      if (script.length % 2 === 0)
        bench.reviewer = { review: async () => [], denialsOf: () => [], learn: () => {} };
      for (const round of script) await play(bench, round, seen);

      const last = script.at(-1)?.blueprint ?? {};
      expect((await bench.apply(last)).problems).toEqual([]);
      expect(hasChanges(await bench.plan(last))).toBe(false);
      const living = [...bench.world.things.values()].map(({ address }) => address);
      expect(living.toSorted()).toEqual(
        Object.keys(last)
          .map((name) => `thing.${name}`)
          .toSorted(),
      );

      await play(bench, { ...quiet, blueprint: {} }, seen);
      expect([bench.world.things.size, bench.state.resources]).toEqual([0, []]);
    },
  );
  await fc.assert(property, {
    seed: 20261225,
    numRuns: Number(process.env['TOPOPLAN_TEST_RUNS'] ?? 400),
  });
  expect([...seen].toSorted()).toEqual([
    'create-first',
    'deposed',
    'ordered deletions',
    'pending',
    'tainted',
  ]);
});

const quiet: Omit<Round, 'blueprint'> = {
  destroy: true,
  filter: null,
  faults: [],
  writes: Infinity,
  vanishes: null,
  parallelism: 10,
  pauses: [],
};

async function play(bench: Bench, round: Round, seen: Set<string>): Promise<void> {
  const { world } = bench;
  const { blueprint, destroy, filter } = round;
  const gone = round.vanishes === null ? undefined : [...world.things.keys()][round.vanishes];
  if (gone !== undefined) world.things.delete(gone);
  const picked = filter && Object.keys(blueprint)[filter[1]];
  const filters = picked && !(destroy && filter[0] === 'replace') ? { [filter[0]]: [picked] } : {};
  const goal = destroy ? 'destroy' : 'converge';
  const plan = await bench.plan(blueprint, { goal, ...filters }).catch((thrown: unknown) => {
    if (diagnosticsOf(thrown).some(({ code }) => code !== 'left-out')) throw thrown;
    return bench.plan(blueprint, { goal });
  });

  const uses = usesOf(bench, plan);
  const [faults, pauses] = [[...round.faults], [...round.pauses]];
  world.faultOf = () => faults.shift() ?? undefined;
  world.pause = async () => {
    for (let turns = pauses.shift() ?? 0; turns > 0; turns--) await new Promise(setImmediate);
  };
  world.calls.length = 0;
  Object.assign(bench, { writesLeft: round.writes, parallelism: round.parallelism });
  const result = await bench.carryOut(plan, blueprint).catch((thrown: unknown) => {
    if (bench.writesLeft >= 0) throw thrown;
  });
  const unexpected = result?.problems.filter(
    ({ message }) => !/failed\.|crashed|is gone/.test(message),
  );
  expect(unexpected ?? []).toEqual([]);
  bench.writesLeft = Infinity;
  world.faultOf = () => undefined;

  checkDeletions(bench, plan, uses, seen);
  checkPromise(bench, plan);
  const { snapshot } = bench.stored;
  expect(snapshot === undefined ? [] : pulumiFaults(snapshot)).toEqual([]);
  const { resources, pending } = bench.state;
  if (plan.changes.some(({ createFirst }) => createFirst)) seen.add('create-first');
  if (resources.some(({ deposed }) => deposed)) seen.add('deposed');
  if (resources.some(({ tainted }) => tainted)) seen.add('tainted');
  if (pending.length > 0) seen.add('pending');
  await settle(bench);
}

/** Which things each thing uses: the ids in its own inputs, and what state says it depends on. */
function usesOf({ world }: Bench, plan: Plan): Map<string, string[]> {
  const ids = new Map(
    plan.prior.map((it) => [
      `${formatAddress(it.address)}#${it.born}`,
      it.object.value['id'] as string,
    ]),
  );
  return new Map(
    plan.prior.map(({ object, dependencies }) => {
      const id = object.value['id'] as string;
      const { fixed, loose } = world.things.get(id)?.value ?? {};
      const recorded = Object.entries(dependencies).flatMap(
        ([address, born]) => ids.get(`${address}#${born}`) ?? [],
      );
      const isRecordCurrent = JSON.stringify(loose) === JSON.stringify(object.inputs['loose']);
      const held = JSON.stringify([fixed, isRecordCurrent && loose]).match(/id-\d+/g) ?? [];
      return [id, [...held, ...recorded]];
    }),
  );
}

/** Whatever is deleted, all that uses it and is meant to go has gone before it. */
function checkDeletions(
  { world }: Bench,
  plan: Plan,
  uses: Map<string, string[]>,
  seen: Set<string>,
): void {
  const doomed = plan.changes
    .filter(({ action }) => action === 'delete' || action === 'replace')
    .map(({ prior }) => prior?.value['id'] as string);
  const deleted = world.calls.filter(({ operation }) => operation === 'delete').map(({ id }) => id);
  for (const [index, id] of deleted.entries()) {
    const users = doomed.filter((other) => uses.get(other)?.includes(id));
    expect(deleted.slice(0, index)).toEqual(expect.arrayContaining(users));
    if (users.length > 0) seen.add('ordered deletions');
  }
}

/** Nothing happens that the plan did not show. */
function checkPromise({ world }: Bench, plan: Plan): void {
  const allowed = plan.changes.flatMap(({ address, action }) =>
    (action === 'replace' ? ['create', 'delete'] : [action]).map(
      (it) => `${it} ${formatAddress(address)}`,
    ),
  );
  expect(allowed).toEqual(
    expect.arrayContaining(world.calls.map(({ operation, address }) => `${operation} ${address}`)),
  );
}
