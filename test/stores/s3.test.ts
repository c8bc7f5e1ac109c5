import { afterAll, beforeAll, vi } from 'vitest';
import { openS3Store } from '../../src/state/stores/s3/store.js';
import { startMoto, type Moto } from '../support/moto.js';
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

  storeContract(
    async () => {
      const url = `s3://b${crypto.randomUUID()}`;
      return (options) => openS3Store(url, options);
    },
    () => ({ ...server.environment, AWS_REGION: 'eu-west-1' }),
  );
});
