import { afterAll, beforeAll } from 'vitest';
import { openPostgresStore } from '../../src/state/stores/postgres/store.js';
import { startPostgres, type Postgres } from '../support/postgres.mjs';
import { describeWith } from '../support/programs.js';
import { storeContract } from './contract.js';

describeWith(['postgres'], 'the PostgreSQL store', () => {
  let server: Postgres;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());

  storeContract(
    async () => {
      const url = await server.newDatabase();
      return (options) => openPostgresStore(url, options);
    },
    () => server.environment,
  );
});
