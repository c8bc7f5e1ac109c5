import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { prefixOf } from '../../scripts/program-cache.mjs';
import { messageOf } from '../../src/model/diagnostic.js';
import { openPostgresStore } from '../../src/state/stores/postgres/store.js';
import { createAuthority } from '../support/clusters/certificates.mjs';
import { startPostgres, type Postgres } from '../support/postgres.mjs';
import { describeWith } from '../support/programs.js';

type Environment = Record<string, string>;

/** `connected`, or the message of the refusal. */
async function attempt(url: string, environment: Environment): Promise<string> {
  try {
    const store = await openPostgresStore(url, { user: 'tester', leaseSeconds: 60, environment });
    await store.read('a').finally(() => store.close());
    return 'connected';
  } catch (thrown) {
    return messageOf(thrown);
  }
}

describeWith(['postgres'], 'the connection to PostgreSQL', () => {
  const password = String.raw`s3cr:et/@\+é`;
  let folder: string;
  let authority: ReturnType<typeof createAuthority>;
  let otherRoot: string;
  let server: Postgres;
  let url: string;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'topoplan-tls-'));
    mkdirSync(join(folder, 'other'));
    authority = createAuthority(folder);
    otherRoot = createAuthority(join(folder, 'other')).caFile;
    server = await startPostgres({
      settings: {
        ssl: 'on',
        ssl_cert_file: authority.serving.certificateFile,
        ssl_key_file: authority.serving.keyFile,
        ssl_ca_file: authority.caFile,
      },
      rules: [
        'hostnossl all secure all reject',
        'hostssl all plain all reject',
        'hostssl all certified all cert',
      ],
    });
    for (const role of ['secure', 'plain', 'certified']) {
      await server.query(`CREATE ROLE ${role} LOGIN PASSWORD '${password}'`);
    }
    url = await server.newDatabase();
  });
  afterAll(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });

  it.each(['', 'disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'])(
    'connects where psql does, with the sslmode "%s"',
    async (mode) => {
      const cases = [
        ['secure', '127.0.0.1', ''],
        ['secure', '127.0.0.1', authority.caFile],
        ['secure', 'localhost', authority.caFile],
        ['secure', '127.0.0.1', otherRoot],
        ['plain', '127.0.0.1', ''],
        ['plain', '127.0.0.1', otherRoot],
        ['plain', encodeURIComponent(server.socketFolder), ''],
      ] as const;
      for (const [PGUSER, host, PGSSLROOTCERT] of cases) {
        const place = url.replace('127.0.0.1', host);
        const chosen = { PGUSER, PGSSLROOTCERT, ...(mode ? { PGSSLMODE: mode } : {}) };
        const env = { ...chosen, PGPASSWORD: password, HOME: folder };
        const psql = join(prefixOf('postgres'), 'bin', 'psql');
        const { status } = spawnSync(psql, ['-Xw', '-c', 'SELECT 1', place], { env });
        const isConnected = (await attempt(place, env)) === 'connected';
        expect({ host, chosen, isConnected }).toEqual({ host, chosen, isConnected: status === 0 });
      }
    },
  );

  it('shows a client certificate', async () => {
    const { certificateFile: PGSSLCERT, keyFile: PGSSLKEY } =
      authority.issueCertificate('certified');
    const environment = { PGUSER: 'certified', PGSSLMODE: 'require' };
    expect(await attempt(url, environment)).toMatch('requires a valid client certificate');
    expect(await attempt(url, { ...environment, PGSSLCERT, PGSSLKEY })).toBe('connected');
  });

  it('takes a password from the URL, then the environment, then a private file', async () => {
    const file = join(folder, '.pgpass');
    const escaped = password.replaceAll(/[:\\]/g, '\\$&');
    writeFileSync(file, `\uFEFF# note\r\nother:*:*:*:no\r\n127.0.0.1:*:*:secure:${escaped}\r\n`);
    chmodSync(file, 0o600);
    const inUrl = url.replace('//', `//secure:${encodeURIComponent(password)}@`);
    const wrong = { PGUSER: 'secure', PGPASSWORD: 'mistaken', HOME: folder };
    expect(await attempt(inUrl, wrong)).toBe('connected');
    expect(await attempt(url, wrong)).toMatch(/^(?!.*mistaken).*password authentication failed/);
    expect(await attempt(url, { PGUSER: 'secure', HOME: folder })).toBe('connected');
    expect(await attempt(url, { PGUSER: 'plain', HOME: folder })).toMatch('asks for the password');
    chmodSync(file, 0o644);
    expect(await attempt(url, { PGUSER: 'secure', PGPASSFILE: file })).toMatch('open to other');
  });

  it('takes everything from the given environment, and nothing from the process', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ['PGOPTIONS', 'PGREPLICATION', 'PGSSLNEGOTIATION']) vi.stubEnv(name, 'bad');
    const { hostname: PGHOST, port: PGPORT, pathname } = new URL(url);
    const environment = { ...server.environment, PGHOST, PGPORT, PGDATABASE: pathname.slice(1) };
    expect(await attempt('postgres://', environment)).toBe('connected');
    expect(await attempt('postgres://', { ...environment, PGOPTIONS: '-c odd=1' })).toMatch(
      '"odd"',
    );
  });

  it('says that a connection was refused', async () => {
    const stopped = await startPostgres();
    const place = await stopped.newDatabase().finally(() => stopped.stop());
    expect(await attempt(place, stopped.environment)).toMatch('refused the connection');
  });

  it.each([
    ['?sslmod=require', { PGSERVICE: 'x' }, /"sslmod".*\nPGSERVICE is set/],
    ['?sslmode=yes&port=0&connect_timeout=5s', {}, /PGPORT.*\n.*PGSSLMODE.*\n.*PGCONNECT_TIMEOUT/],
    ['?sslrootcert=system&sslmode=require', {}, /must be verify-full/],
    ['?sslrootcert=/nowhere', {}, /PGSSLROOTCERT.*does not exist/],
    ['?password=a&rest-of-it', {}, /^The PostgreSQL URL of the store cannot be read.$/],
    ['?password=a@b', {}, /^The PostgreSQL URL of the store cannot be read.$/],
  ])('refuses %s', async (query, environment, message) => {
    expect(await attempt(url + query, environment)).toMatch(message);
  });
});
