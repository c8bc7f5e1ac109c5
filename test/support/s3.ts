import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts, startServer } from './clusters/server-process.mjs';
import { minio } from './programs.js';

export interface S3Server {
  /** Sends every S3 call to this server, and switches off all other look-ups. */
  readonly environment: Readonly<Record<string, string>>;
  /** The URL of a store in a bucket of its own, which the first lock creates. */
  newBucket(): Promise<string>;
  /** Kills the server and starts it again, on the same port and with the same data. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

const [user, password] = ['tester', 'made-up-password'];

/** Starts MinIO on a free loopback port. */
export async function startS3(): Promise<S3Server> {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-s3-'));
  const [port] = await freePorts(1);
  const address = `127.0.0.1:${port}`;
  const settings = [
    `HOME=${folder}`,
    `MINIO_ROOT_USER=${user}`,
    `MINIO_ROOT_PASSWORD=${password}`,
    'MINIO_UPDATE=off',
    'MINIO_CALLHOME_ENABLE=off',
    'MINIO_BROWSER=off',
  ];
  const start = (): ReturnType<typeof startServer> =>
    startServer({
      program: '/usr/bin/env',
      flags: [...settings, minio, 'server', '--quiet', '--address', address, join(folder, 'data')],
      logFile: join(folder, 'log'),
      isReady: async () => (await fetch(`http://${address}/minio/health/cluster`)).ok,
    });
  let server = await start();

  return {
    environment: {
      AWS_ENDPOINT_URL_S3: `http://${address}`,
      AWS_REGION: 'us-east-1',
      AWS_ACCESS_KEY_ID: user,
      AWS_SECRET_ACCESS_KEY: password,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONFIG_FILE: '/dev/null',
      AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
    },
    newBucket: () => Promise.resolve(`s3://state-${randomUUID()}/shop`),
    async restart() {
      await server.stop();
      server = await start();
    },
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
