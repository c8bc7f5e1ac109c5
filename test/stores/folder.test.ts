import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FolderStore } from '../../src/state/stores/folder.js';
import { scratchFolder } from '../support/provider-host.js';
import { storeContract } from './contract.js';

describe('the folder store', () => {
  storeContract(async () => {
    const root = scratchFolder();
    return async (options) => new FolderStore(root, options);
  });

  it('clears away the drafts of a killed run, but not that of a rival lock', async () => {
    const root = scratchFolder();
    const folder = join(root, 'deployments', 'a');
    mkdirSync(join(folder, 'history'), { recursive: true });
    for (const name of ['.1.json.tmp', '.2.lock.tmp', 'history/.3.record.tmp'])
      writeFileSync(join(folder, name), '');
    const store = new FolderStore(root, { user: 'tester', leaseSeconds: 60, environment: {} });
    await (await store.lock('a', 'test')).release();
    expect(readdirSync(folder, { recursive: true })).toEqual([
      '.2.lock.tmp',
      '00000001.lock',
      'history',
    ]);
  });

  it('keeps one revision, and refuses a later layout and a journal whose snapshot is gone', async () => {
    const root = scratchFolder();
    const folder = join(root, 'deployments', 'a');
    const store = new FolderStore(root, { user: 'tester', leaseSeconds: 60, environment: {} });
    const lease = await store.lock('a', 'test');
    await lease.append(0, ['one']);
    for (const revision of [1, 2]) await lease.commit(revision, 'snapshot', revision - 1);
    await lease.release();
    expect(readdirSync(folder)).toEqual(['00000001.lock', '00000002.json']);
    writeFileSync(join(folder, '00000004.journal'), '');
    await expect(store.read('a')).rejects.toThrow('00000004.json is missing');
    writeFileSync(join(root, 'format.json'), '{"format":2}');
    await expect(store.lock('a', 'test')).rejects.toThrow('a layout that this topoplan lacks');
  });
});
