import { expect, it } from 'vitest';
import type { Lease } from '../../src/model/store.js';
import { actionsOf, Bench, idOf, type Sketches } from '../engine/bench.js';
import { settle } from '../engine/settle.js';
import { pulumiFaults } from '../support/pulumi.js';
import { onEachStore, openStore } from '../support/stores.js';

const before: Sketches = {
  net: { inputs: { fixed: 1 } },
  host: { inputs: { fixed: idOf('net') } },
  certificate: { inputs: { fixed: 1 }, createBeforeDestroy: true },
  balancer: { inputs: { loose: idOf('certificate') } },
  old: { after: ['host'] },
};
const after: Sketches = {
  net: { inputs: { fixed: 2 } },
  host: { inputs: { fixed: idOf('net') } },
  certificate: { inputs: { fixed: 2 }, createBeforeDestroy: true },
  balancer: { inputs: { loose: idOf('certificate') } },
  added: { inputs: { loose: idOf('host') } },
};

/** Whether the write that goes wrong is stored, and whether the run can write again afterwards. */
const mishaps = [
  { name: 'is killed before', isStored: false, isFatal: true },
  { name: 'is killed after', isStored: true, isFatal: true },
  { name: 'is refused', isStored: false, isFatal: false },
  { name: 'loses the answer to', isStored: true, isFatal: false },
];

/** A lease whose write number `at` goes wrong. */
function failing(lease: Lease, at: number, mishap: (typeof mishaps)[number]): Lease {
  let count = 0;
  const write = async (store: () => Promise<void>): Promise<void> => {
    const number = count++;
    const fails = number === at || (mishap.isFatal && number > at);
    if (!fails || (number === at && mishap.isStored)) await store();
    if (fails) throw new Error('The store is gone.');
  };
  return {
    signal: lease.signal,
    check: () => lease.check(),
    load: () => lease.load(),
    append: (...given) => write(() => lease.append(...given)),
    commit: (...given) => write(() => lease.commit(...given)),
    putRecord: (...given) => lease.putRecord(...given),
    removeRecords: (...given) => lease.removeRecords(...given),
    release: () => lease.release(),
  };
}

onEachStore([], (host) => {
  it.each(mishaps)('forgets nothing when a mixed run $name any of its writes', async (mishap) => {
    const store = await openStore(host(), await host().newStore());
    let at = 0;
    for (let hasFailed = true; hasFailed; at++) {
      const bench = new Bench();
      const lock = (): Promise<Lease> => store.lock(`run-${at}`, 'test');
      Object.assign(bench, { lock, parallelism: 2 });
      await bench.apply(before);
      bench.takeCalls();

      bench.lock = async () => failing(await lock(), at, mishap);
      const problems = await bench.apply(after).then(
        (applied) => applied.problems.map(({ message }) => message),
        (thrown: Error) => [thrown.message],
      );
      expect(problems.filter((message) => !message.includes('is gone'))).toEqual([]);
      hasFailed = problems.length > 0;

      bench.lock = lock;
      await settle(bench);
      expect((await bench.apply(after)).problems).toEqual([]);
      expect(actionsOf(await bench.plan(after))).toEqual({});
      expect(pulumiFaults(bench.stored.snapshot ?? '')).toEqual([]);
      expect(bench.world.things.size).toBe(5);
      const creations = bench.takeCalls().filter((call) => call.startsWith('create'));
      expect(creations.toSorted()).toEqual(
        ['added', 'certificate', 'host', 'net'].map((name) => `create ${name}`),
      );
    }
    expect(at).toBeGreaterThan(8);
  });
});
