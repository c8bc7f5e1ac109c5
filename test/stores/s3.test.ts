import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { openS3Store } from '../../src/state/stores/s3/store.js';
import { startMoto, type Moto } from '../support/moto.mjs';
import { describeWith } from '../support/programs.js';
import { startS3, type S3Server } from '../support/s3.js';
import { storeContract } from './contract.js';

vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');

describeWith(['s3'], 'the S3 store', () => {
  let server: S3Server;
  beforeAll(async () => void (server = await startS3()));
  afterAll(() => server.stop());

  storeContract(
    async () => {
      const url = await server.newBucket();
      return (options) => openS3Store(url, options);
    },
    () => server.environment,
  );
});

describeWith(['moto'], 'the S3 store on moto', () => {
  let server: Moto;
  beforeAll(async () => void (server = await startMoto()));
  afterAll(() => server.stop());

  // moto does not promise that a conditional write is atomic, so contention is tested on MinIO alone.
  it('keeps state and fences a broken lease, in a region of its own', async () => {
    const environment = { ...server.environment, AWS_REGION: 'eu-west-1' };
    const store = await openS3Store('s3://state', {
      user: 'tester',
      leaseSeconds: 60,
      environment,
    });
    onTestFinished(() => store.close());
    const lease = await store.lock('a', 'test');
    for (const revision of [1, 2]) await lease.commit(revision, 'snapshot', revision - 1);
    await lease.append(2, ['early']);
    await store.unlock('a', (await store.holder('a'))?.id ?? '');
    await expect(lease.append(2, ['late'])).rejects.toThrow('taken over or broken');
    await lease.release();
    expect(await store.read('a')).toEqual({
      revision: 2,
      snapshot: 'snapshot',
      entries: ['early'],
    });
  });
});
