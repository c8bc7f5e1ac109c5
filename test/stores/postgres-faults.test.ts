import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import type { Store } from '../../src/model/store.js';
import { openPostgresStore } from '../../src/state/stores/postgres/store.js';
import { startPostgres, type Postgres } from '../support/postgres.mjs';
import { describeWith } from '../support/programs.js';

type Fault = 'lose-answer' | 'withhold-end' | 'hang';

/** Stands between a store and the server, and spoils the first request that holds `marker`. */
async function relayTo(target: string, marker: string, fault: Fault) {
  const url = new URL(target);
  const port = Number(url.port);
  const sockets: Socket[] = [];
  const seen = { isSpoilt: false, sendRest: (): void => {} };
  const relay = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    for (const socket of [client, server]) sockets.push(socket.on('error', () => {}));
    server.pipe(client);
    client.on('data', (bytes) => {
      if (seen.isSpoilt && fault === 'hang') return;
      if (seen.isSpoilt || !bytes.includes(marker)) return void server.write(bytes);
      seen.isSpoilt = true;
      if (fault === 'lose-answer') {
        server.unpipe(client).once('data', () => client.destroy());
        server.resume().write(bytes);
      } else if (fault === 'withhold-end') {
        server.write(bytes.subarray(0, -1));
        seen.sendRest = () => server.write(bytes.subarray(-1));
      }
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = String((relay.address() as AddressInfo).port);
  return { url: url.href, seen };
}

describeWith(['postgres'], 'the PostgreSQL store, when things fail', () => {
  let server: Postgres;
  beforeAll(async () => {
    const settings = { synchronous_commit: 'off', default_transaction_isolation: 'serializable' };
    server = await startPostgres({ settings });
  });
  afterAll(() => server.stop());

  async function open(url: string, leaseSeconds = 60): Promise<Store> {
    const { environment } = server;
    const store = await openPostgresStore(url, { user: 'tester', leaseSeconds, environment });
    onTestFinished(() => store.close());
    return store;
  }

  function onAppend(url: string, statement: string): Promise<unknown> {
    const trigger = `
      CREATE FUNCTION act() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN ${statement}; RETURN NEW; END $$;
      CREATE TRIGGER act BEFORE INSERT ON topoplan_entries FOR EACH ROW EXECUTE FUNCTION act()`;
    return server.query(trigger, url);
  }

  it('keeps its lease and every entry through a crash of the server', async () => {
    const url = await server.newDatabase();
    const lease = await (await open(url)).lock('a', 'test');
    const crash = { isOver: false };
    const restarted = server.restart().finally(() => (crash.isOver = true));
    const entries: string[] = [];
    while (!crash.isOver) await lease.append(0, [String(entries.push(String(entries.length + 1)))]);
    await restarted;
    await lease.append(0, ['last']);
    expect((await lease.load()).entries).toEqual([...entries, 'last']);
    await expect((await open(url)).lock('a', 'test')).rejects.toThrow('locked by tester');
    await lease.release();
  });

  it.each(['CREATE TABLE', 'the-purpose', 'the-entry', 'the-snapshot', 'the-record'])(
    'writes once when the answer to %s is lost',
    async (marker) => {
      const { url, seen } = await relayTo(await server.newDatabase(), marker, 'lose-answer');
      const store = await open(url);
      const lease = await store.lock('a', 'the-purpose');
      await lease.commit(1, 'the-snapshot', 0);
      await lease.append(1, ['the-entry']);
      await lease.putRecord(1, 'the-record');
      await lease.release();
      expect([seen.isSpoilt, await store.read('a'), await store.records('a')]).toEqual([
        true,
        { revision: 1, snapshot: 'the-snapshot', entries: ['the-entry'] },
        [1],
      ]);
    },
  );

  it('is not held up by a holder that stopped one byte short of a write', async () => {
    const direct = await server.newDatabase();
    const { url, seen } = await relayTo(direct, 'too-late', 'withhold-end');
    const stopped = await (await open(url, 3600)).lock('a', 'test');
    const late = stopped.append(0, ['too-late']);
    await expect.poll(() => seen.isSpoilt, { timeout: 60_000 }).toBe(true);
    const store = await open(direct);
    await store.unlock('a', (await store.holder('a'))?.id ?? '');
    const successor = await store.lock('a', 'test');
    await successor.append(0, ['next']);
    seen.sendRest();
    await expect(late).rejects.toMatchObject({ diagnostics: [{ code: 'lock-lost' }] });
    expect((await successor.load()).entries).toEqual(['next']);
  });

  it('gives up on a server that hangs', async () => {
    const { url } = await relayTo(await server.newDatabase(), 'unheard', 'hang');
    const lease = await (await open(`${url}?connect_timeout=2`, 2)).lock('a', 'test');
    await expect(lease.append(0, ['unheard'])).rejects.toThrow(/lapsed.*cannot be reached/);
  });

  it('beats during a slow write, which a successor waits for and then sees', async () => {
    const url = await server.newDatabase();
    const [first, second] = [await open(url, 12), await open(url)];
    const lease = await first.lock('a', 'test');
    await onAppend(
      url,
      'WHILE NOT EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.02); END LOOP',
    );
    await server.query('CREATE TABLE gate ()', url);
    const waiting = (event: string) =>
      expect.poll(
        () => server.query(`SELECT FROM pg_stat_activity WHERE wait_event = '${event}'`),
        {
          timeout: 60_000,
        },
      );
    const slow = lease.append(0, ['slow']).catch(() => {});
    await waiting('PgSleep').toHaveLength(1);
    const { id = '', heartbeat } = (await second.holder('a')) ?? {};
    await expect
      .poll(async () => (await second.holder('a'))?.heartbeat, { timeout: 60_000 })
      .not.toBe(heartbeat);
    expect(await second.holder('a')).toMatchObject({ id });
    await second.unlock('a', id);
    const loaded = second.lock('a', 'test').then((successor) => successor.load());
    await waiting('transactionid').not.toHaveLength(0);
    await server.query('INSERT INTO gate DEFAULT VALUES', url);
    expect((await loaded).entries).toEqual(['slow']);
    await slow;
  });

  it('commits synchronously on a server whose default is not to', async () => {
    const url = await server.newDatabase();
    const lease = await (await open(url)).lock('a', 'test');
    await onAppend(url, `NEW.text := current_setting('synchronous_commit')`);
    await lease.append(0, ['replaced']);
    expect((await lease.load()).entries).toEqual(['on']);
  });

  it('says that the disk is full', async () => {
    const url = await server.newDatabase();
    const lease = await (await open(url)).lock('a', 'test');
    await onAppend(url, 'RAISE disk_full');
    await expect(lease.append(0, ['one'])).rejects.toThrow('has a full disk');
  });

  it('never takes denied, missing, damaged or newer state for none', async () => {
    const url = await server.newDatabase();
    await (await (await open(url)).lock('a', 'test')).release();
    const read = async (from: string): Promise<unknown> => (await open(from)).read('a');
    await expect(read(`${url}_x`)).rejects.toThrow('does not exist');
    await server.query(`CREATE ROLE stranger LOGIN PASSWORD 'p'`);
    await expect(read(`${url}?user=stranger&password=p`)).rejects.toThrow('denied access');
    await server.query('DROP TABLE topoplan_entries', url);
    await expect(read(url)).rejects.toThrow('lacks topoplan_entries');
    await server.query('UPDATE topoplan_layout SET version = 2', url);
    await expect((await open(url)).lock('a', 'test')).rejects.toThrow('this topoplan lacks');
  });

  it('needs no more privileges than the manual lists, and keeps schemas apart', async () => {
    const url = await server.newDatabase();
    const [schema, team] = ['"Team ""x"', `${url}?schema=Team%20%22x`];
    await (await (await open(team)).lock('a', 'test')).release();
    await server.query(
      `CREATE ROLE reader LOGIN PASSWORD 'p'; CREATE ROLE writer LOGIN PASSWORD 'p';
      ALTER ROLE reader SET default_transaction_read_only = on;
      GRANT USAGE ON SCHEMA ${schema} TO reader, writer;
      GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO reader;
      GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO writer`,
      url,
    );
    const lease = await (await open(`${team}&user=writer&password=p`)).lock('a', 'test');
    await lease.commit(1, 'one', 0);
    await lease.append(1, ['two']);
    await lease.putRecord(1, 'three');
    const reader = await open(`${team}&user=reader&password=p`);
    expect([
      await reader.read('a'),
      await reader.holder('a'),
      await reader.records('a'),
    ]).toMatchObject([{ entries: ['two'] }, { user: 'tester' }, [1]]);
    await expect(reader.lock('b', 'test')).rejects.toThrow('is read-only');
    expect(await (await open(`${url}?user=reader&password=p`)).deployments()).toEqual([]);
  });
});
