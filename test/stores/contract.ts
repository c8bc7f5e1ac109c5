import { expect, it, onTestFinished, vi } from 'vitest';
import { sharedSecrets, type Lease, type Store, type StoreOptions } from '../../src/model/store.js';

/** Makes an empty store, and gives the way to open a further client of it. */
export type NewStore = () => Promise<(options: StoreOptions) => Promise<Store>>;

const nothing = { revision: 0, snapshot: undefined, entries: [] };
const lost = { diagnostics: [{ code: 'lock-lost' }] };

/** What every store must do. `environment` holds its connection settings. */
export function storeContract(
  newStore: NewStore,
  environment: () => StoreOptions['environment'] = () => ({}),
): void {
  async function scratch(): Promise<(leaseSeconds?: number) => Promise<Store>> {
    const open = await newStore();
    return async (leaseSeconds = 60) => {
      const store = await open({ user: 'tester', leaseSeconds, environment: environment() });
      onTestFinished(() => store.close());
      return store;
    };
  }

  async function expectFenced(lease: Lease, revision: number): Promise<void> {
    await expect(lease.append(revision, ['late'])).rejects.toMatchObject(lost);
    await expect(lease.commit(revision + 1, 'late', revision)).rejects.toMatchObject(lost);
    await expect(lease.putRecord(1, 'late')).rejects.toMatchObject(lost);
    await expect(lease.removeRecords([1])).rejects.toMatchObject(lost);
    expect(() => lease.check()).toThrow(/lock/);
    await lease.release();
  }

  it('reads as empty before anything is written', async () => {
    const store = await (await scratch())();
    expect(await store.read('a')).toEqual(nothing);
    expect([await store.records('a'), await store.deployments()]).toEqual([[], []]);
    expect([await store.holder('a'), await store.record('a', 1)]).toEqual([undefined, undefined]);
    expect(await store.unlock('a', 'x')).toBe(false);
  });

  it('gives any client the latest snapshot and the entries on top of it', async () => {
    const open = await scratch();
    const lease = await (await open()).lock('a', 'test');
    await lease.append(0, ['one']);
    expect(await (await open()).read('a')).toEqual({ ...nothing, entries: ['one'] });
    for (const revision of [1, 2, 9])
      await lease.commit(revision, `of ${revision}`, Math.min(revision - 1, 2));
    await lease.append(9, ['two', 'three']);
    await lease.append(9, ['four']);
    await expect(lease.commit(10, 'again', 2)).rejects.toThrow(/changed/);
    await lease.release();
    expect(await (await open()).read('a')).toEqual({
      revision: 9,
      snapshot: 'of 9',
      entries: ['two', 'three', 'four'],
    });
  });

  it('keeps any text whole, and each deployment apart', async () => {
    const store = await (await scratch())();
    const text = `'"\\ $1 é 𝄞 \\u0000 ${'x'.repeat(3_000_000)}`;
    const names = [sharedSecrets, 'A', 'a', 'a.b'];
    for (const name of names) {
      const lease = await store.lock(name, 'test');
      await lease.commit(1, `${name}\n${text}\n`, 0);
      await lease.append(1, [name + text]);
      await lease.release();
    }
    expect((await store.deployments()).toSorted()).toEqual(names);
    for (const name of names) {
      const { snapshot, entries } = await store.read(name);
      expect([snapshot === `${name}\n${text}\n`, entries.join('\n') === name + text]).toEqual([
        true,
        true,
      ]);
    }
  });

  it('keeps more appends than one page of a listing holds', async () => {
    const store = await (await scratch())();
    const lease = await store.lock('a', 'test');
    const numbers = Array.from({ length: 1_010 }, (_, index) => index + 1);
    for (const number of numbers) await lease.append(0, [String(number)]);
    expect((await store.read('a')).entries).toEqual(numbers.map(String));
    await lease.commit(1, 'folded', 0);
    expect((await store.read('a')).entries).toEqual([]);
    await lease.release();
  });

  it('keeps, replaces and removes records of history', async () => {
    const store = await (await scratch())();
    const lease = await store.lock('a', 'test');
    for (const revision of [10, 2, 1]) await lease.putRecord(revision, 'begun');
    await lease.putRecord(2, 'ended\n');
    await lease.commit(1, 'one', 0);
    await lease.removeRecords([1, 5]);
    await lease.release();
    expect([await store.records('a'), await store.record('a', 2)]).toEqual([[2, 10], 'ended\n']);
  });

  it('never shows a reader the entries of one snapshot on another', async () => {
    const open = await scratch();
    const [reader, lease] = [await open(), await (await open()).lock('a', 'test')];
    const writing = { isDone: false };
    const write = async (): Promise<void> => {
      for (let revision = 1; revision <= 15; revision++) {
        await lease.commit(revision, String(revision), revision - 1);
        await lease.append(revision, [String(revision)]);
      }
    };
    const written = write().finally(() => (writing.isDone = true));
    while (!writing.isDone) {
      const { revision, snapshot = '0', entries } = await reader.read('a');
      expect(new Set([snapshot, ...entries])).toEqual(new Set([String(revision)]));
    }
    await written;
    await lease.release();
  });

  it('gives the lock to one of many, and to another once it is released', async () => {
    const open = await scratch();
    const stores = await Promise.all(Array.from({ length: 8 }, () => open()));
    for (let round = 0; round < 3; round++) {
      const attempts = await Promise.allSettled(stores.map((store) => store.lock('a', 'test')));
      const won = attempts.flatMap((it) => (it.status === 'fulfilled' ? [it.value] : []));
      const refusals = attempts.flatMap((it): unknown[] =>
        it.status === 'rejected' ? [it.reason] : [],
      );
      expect(refusals).toMatchObject(
        Array.from({ length: 7 }, () => ({ diagnostics: [{ code: 'locked' }] })),
      );
      expect(await stores[0]?.holder('a')).toMatchObject({
        user: 'tester',
        pid: process.pid,
        purpose: 'test',
      });
      await won[0]?.release();
    }
    expect(await stores[0]?.holder('a')).toBeUndefined();
  });

  it('renews a lease by itself', async () => {
    const store = await (await scratch())(6);
    const lease = await store.lock('a', 'test');
    const first = await store.holder('a');
    await expect
      .poll(async () => (await store.holder('a'))?.heartbeat, { timeout: 60_000 })
      .not.toBe(first?.heartbeat);
    expect((await store.holder('a'))?.id).toBe(first?.id);
    await lease.release();
  });

  it('lets a lease lapse, after which its holder writes nothing', async () => {
    const open = await scratch();
    const [first, second] = [await open(3), await open()];
    vi.useFakeTimers({ toFake: ['setInterval'] });
    const paused = await first.lock('a', 'test').finally(() => vi.useRealTimers());
    await paused.append(0, ['early']);
    await expect.poll(() => second.holder('a'), { timeout: 60_000 }).toBeUndefined();
    const successor = await second.lock('a', 'test');
    await expectFenced(paused, 0);
    expect([(await successor.load()).entries, await second.holder('a')]).toEqual([
      ['early'],
      expect.anything(),
    ]);
    await successor.release();
  });

  it.each([0, 2])(
    'fences a broken lease that has made %i appends and has not noticed',
    async (appends) => {
      const open = await scratch();
      const [first, second] = [await open(), await open()];
      const broken = await first.lock('a', 'test');
      const entries = Array.from({ length: appends }, () => 'early');
      for (const entry of entries) await broken.append(0, [entry]);
      const { id = '' } = (await second.holder('a')) ?? {};
      expect([await second.unlock('a', 'other'), await second.unlock('a', id)]).toEqual([
        false,
        true,
      ]);
      expect(await second.holder('a')).toBeUndefined();
      const successor = await second.lock('a', 'test');
      await expectFenced(broken, 0);
      expect(await successor.load()).toEqual({ ...nothing, entries });
      if (appends > 0) await successor.commit(1, 'folded', 0);
      await successor.append(Math.min(appends, 1), ['next']);
      expect((await second.read('a')).entries).toEqual(['next']);
      await successor.release();
    },
  );
}
