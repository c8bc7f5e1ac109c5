import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { FolderStore } from './folder.js';

function scratch(): { store: FolderStore; root: string; folder: string } {
  const root = mkdtempSync(join(tmpdir(), 'topoplan-store-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return { store: new FolderStore(root, 'tester'), root, folder: join(root, 'deployments', 'a') };
}

it('gives back the latest snapshot and the entries on top of it', async () => {
  const { store, folder } = scratch();
  const lease = await store.lock('a', 'test');
  await lease.append(0, ['one']);
  for (const revision of [1, 2, 3]) await lease.commit(revision, `snapshot ${revision}`);
  await lease.append(3, ['two', 'three']);
  await expect(lease.commit(3, 'again')).rejects.toThrow('Another run has changed state');
  await lease.release();
  expect(await store.read('a')).toEqual({
    revision: 3,
    snapshot: 'snapshot 3',
    entries: ['two', 'three'],
  });
  expect(readdirSync(folder)).toEqual(['00000001.lock', '00000003.journal', '00000003.json']);
});

it('gives the lock to one of many, and to another once it is released', async () => {
  const { store } = scratch();
  for (let round = 0; round < 3; round++) {
    const attempts = await Promise.allSettled(
      Array.from({ length: 8 }, () => store.lock('a', 'test')),
    );
    const won = attempts.flatMap((attempt) =>
      attempt.status === 'fulfilled' ? [attempt.value] : [],
    );
    expect([won.length, (await store.holder('a'))?.user]).toEqual([1, 'tester']);
    await won[0]?.release();
  }
  expect(await store.holder('a')).toBeUndefined();
});

it('lets a holder whose lease has been taken over write nothing', async () => {
  const { store, folder } = scratch();
  const paused = await store.lock('a', 'test');
  utimesSync(join(folder, '00000001.lock'), 1, 1);
  const successor = await store.lock('a', 'test');
  await expect(paused.append(0, ['late'])).rejects.toThrow('taken over');
  await expect(paused.commit(1, 'late')).rejects.toThrow('taken over');
  await paused.release();
  expect([paused.signal.aborted, (await store.read('a')).entries, await store.holder('a')]).toEqual(
    [true, [], expect.anything()],
  );
  await successor.release();
});

it('refuses a later layout, and a journal whose snapshot is gone', async () => {
  const { store, root, folder } = scratch();
  await (await store.lock('a', 'test')).release();
  writeFileSync(join(folder, '00000004.journal'), '');
  await expect(store.read('a')).rejects.toThrow('00000004.json is missing');
  writeFileSync(join(root, 'format.json'), '{"format":2}');
  await expect(store.lock('a', 'test')).rejects.toThrow('a layout that this topoplan lacks');
});
