// Times an apply of the real random provider with state in a folder and in a real PostgreSQL.
import { startPostgres } from '../../test/support/postgres.mjs';
import { topoplan } from './contenders.mjs';
import { blueprintOfIds } from './random-ids.mjs';
import { medians, report, runs } from './timing.mjs';

export async function benchStores(folder) {
  const server = await startPostgres();
  const apply = (count, state) => {
    const files = { 'blueprint.yaml': blueprintOfIds(count) };
    return topoplan(folder, files, server.environment).run('apply', '--yes', '--state', state);
  };
  const logged = async () =>
    Number((await server.query("SELECT pg_current_wal_insert_lsn() - '0/0' AS bytes"))[0].bytes);
  try {
    await apply(1, 'state');
    const [local, shared] = [[], []];
    for (let run = 0; run < runs; run++) {
      local.push(await apply(1_000, 'state'));
      shared.push(await apply(1_000, await server.newDatabase()));
    }
    const ratio = (medians(shared).seconds / medians(local).seconds).toFixed(2);
    report('apply, 1000 random_id, folder store', medians(local));
    report('  PostgreSQL', medians(shared), `${ratio} times as long`);

    for (const count of [1_000, 8_000]) {
      const url = await server.newDatabase();
      const before = await logged();
      const figures = await apply(count, url);
      const each = Math.round(((await logged()) - before) / count);
      report(`apply, ${count} random_id, PostgreSQL, once`, figures, `${each} bytes of WAL each`);
    }
  } finally {
    await server.stop();
  }
}
