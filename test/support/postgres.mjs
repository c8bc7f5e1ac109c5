import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { prefixOf } from '../../scripts/program-cache.mjs';
import { freePorts, startServer } from './clusters/server-process.mjs';

const host = '127.0.0.1';
const user = 'topoplan';

/** PostgreSQL refuses to run as root, so root runs it in a namespace where it has another id. */
function commandOf(name, flags) {
  const path = join(prefixOf('postgres'), 'bin', name);
  if (process.getuid() !== 0) return { program: path, flags };
  return { program: 'unshare', flags: ['--map-user=65534', '--map-group=65534', path, ...flags] };
}

async function initialize(folder, password, settings, rules) {
  const data = join(folder, 'data');
  const passwordFile = join(folder, 'password');
  writeFileSync(passwordFile, password);
  const { program, flags } = commandOf('initdb', [
    `--pgdata=${data}`,
    `--username=${user}`,
    `--pwfile=${passwordFile}`,
    '--encoding=UTF8',
    '--locale=C',
    '--no-sync',
  ]);
  await promisify(execFile)(program, flags);
  const lines = Object.entries(settings).map(([name, value]) => `${name} = '${value}'\n`);
  appendFileSync(join(data, 'postgresql.conf'), lines.join(''));
  const defaults = ['local all all scram-sha-256', `host all all ${host}/32 scram-sha-256`];
  writeFileSync(join(data, 'pg_hba.conf'), `${[...rules, ...defaults].join('\n')}\n`);
  return data;
}

/** Starts a server on loopback that asks for a password, and that cannot outlive this process. */
export async function startPostgres({ settings = {}, rules = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-pg-'));
  const password = randomBytes(12).toString('hex');
  const [port] = await freePorts(1);
  const own = {
    port,
    listen_addresses: host,
    unix_socket_directories: folder,
    dynamic_shared_memory_type: 'mmap',
    shared_buffers: '32MB',
    fsync: 'on',
  };
  const data = await initialize(folder, password, { ...own, ...settings }, rules);

  const query = async (text, url) => {
    const database = url ? new URL(url).pathname.slice(1) : 'postgres';
    const client = new Client({ host: folder, port, user, password, database, ssl: false });
    client.on('error', () => {});
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  };

  const logFile = join(folder, 'log');
  const start = async () => {
    rmSync(logFile, { force: true });
    const isReady = () => query('SELECT 1').then(() => true);
    try {
      return await startServer({ ...commandOf('postgres', ['-D', data]), logFile, isReady });
    } catch (thrown) {
      // The processes of a server that was killed take a moment to notice.
      if (thrown.message.includes('is still in use')) return start();
      throw thrown;
    }
  };

  let server = await start();
  let databases = 0;
  return {
    environment: { PGUSER: user, PGPASSWORD: password },
    socketFolder: folder,
    query,
    async newDatabase() {
      const name = `state_${++databases}`;
      await query(`CREATE DATABASE ${name}`);
      return `postgres://${host}:${port}/${name}`;
    },
    async restart() {
      await server.stop();
      server = await start();
    },
    async stop() {
      // SIGQUIT lets the server give back its shared memory and end its other processes.
      const pidFile = join(data, 'postmaster.pid');
      if (existsSync(pidFile)) process.kill(parseInt(readFileSync(pidFile, 'utf8'), 10), 'SIGQUIT');
      for (let tries = 0; tries < 300 && existsSync(pidFile); tries++) await sleep(20);
      await server.stop();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
