// Times an apply of the real random provider with state in a folder and in a real PostgreSQL.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../../test/support/postgres.mjs';
import { prefixOf } from '../program-cache.mjs';
import { median, report, runs, time } from './timing.mjs';

function blueprint(count) {
  const nodes = Array.from(
    { length: count },
    (_, index) => `  id-${index}: { type: random_id, properties: { byte_length: 4 } }\n`,
  );
  return `tosca_definitions_version: cloudify_dsl_1_5
imports: [provider:hashicorp/random]
node_templates:
${nodes.join('')}`;
}

export async function benchStores(command, folder) {
  const server = await startPostgres();
  const env = {
    ...server.environment,
    HOME: folder,
    TOPOPLAN_OFFLINE: '1',
    TOPOPLAN_PASSPHRASE: 'made-up',
    TOPOPLAN_PLUGIN_DIR: join(prefixOf('providers'), 'plugins'),
    CHECKPOINT_DISABLE: '1',
  };
  const apply = async (count, state) => {
    writeFileSync(join(folder, 'blueprint.yaml'), blueprint(count));
    const words = [process.execPath, command, 'apply', '--yes', '--state', state];
    return (await time([words], { cwd: folder, env })).seconds;
  };
  const logged = async () =>
    Number((await server.query("SELECT pg_current_wal_insert_lsn() - '0/0' AS bytes"))[0].bytes);
  try {
    await apply(1, 'warm');
    const [local, shared] = [[], []];
    for (let run = 0; run < runs; run++) {
      local.push(await apply(1_000, mkdtempSync(join(folder, 'state-'))));
      shared.push(await apply(1_000, await server.newDatabase()));
    }
    const ratio = (median(shared) / median(local)).toFixed(2);
    report('apply, 1000 resources, folder store', median(local));
    report('the same, PostgreSQL', median(shared), `${ratio} times as long`);

    for (const count of [1_000, 2_000, 4_000, 8_000]) {
      const url = await server.newDatabase();
      const before = await logged();
      const seconds = await apply(count, url);
      const each = Math.round(((await logged()) - before) / count);
      report(`apply, ${count} resources, PostgreSQL, once`, seconds, `${each} bytes of WAL each`);
    }
  } finally {
    await server.stop();
  }
}
