import { execFileSync } from 'node:child_process';
import { dirname, join, relative } from 'node:path';
import { mkdirSync, writeFileSync } from 'node:fs';
import {
  CreateBucketCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
} from '@aws-sdk/client-s3';
import { prefixOf } from '../../scripts/program-cache.mjs';
import { connect } from '../../src/state/stores/s3/client.js';
import { placeOf } from '../../src/state/stores/s3/place.js';
import { filesUnder, type StoreHost, type StoreKind } from '../support/stores.js';

/** Texts by name: a folder's files, a bucket's objects, or a database's dump. */
export type Copy = Record<string, string>;

interface Copier {
  take(location: string, environment: StoreHost['environment']): Promise<Copy>;
  put(location: string, environment: StoreHost['environment'], copy: Copy): Promise<void>;
}

export function copyOfFolder(folder: string): Copy {
  return Object.fromEntries(
    [...filesUnder(folder)].map(([path, text]) => [relative(folder, path), text]),
  );
}

const postgresProgram = (name: string): string => join(prefixOf('postgres'), 'bin', name);

/** Each copies a store's bytes as a backup would, without the store's own code. */
export const copiers: Record<StoreKind, Copier> = {
  folder: {
    take: async (folder) => copyOfFolder(folder),
    async put(folder, _environment, copy) {
      for (const [path, text] of Object.entries(copy)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text, 'latin1');
      }
    },
  },
  postgres: {
    take: async (url, env) => ({
      dump: execFileSync(postgresProgram('pg_dump'), ['--no-owner', url], { env }).toString(),
    }),
    async put(url, env, { dump }) {
      execFileSync(postgresProgram('psql'), ['-X', '-v', 'ON_ERROR_STOP=1', url], {
        env,
        input: dump,
      });
    },
  },
  s3: {
    async take(url, environment) {
      const [client, { bucket: Bucket }] = [await connect(environment), placeOf(url)];
      const copy: Copy = {};
      const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket }));
      for (const { Key = '' } of Contents) {
        const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
        copy[Key] = (await Body?.transformToString()) ?? '';
      }
      return copy;
    },
    async put(url, environment, copy) {
      const [client, { bucket: Bucket }] = [await connect(environment), placeOf(url)];
      await client.send(new CreateBucketCommand({ Bucket }));
      for (const [Key, Body] of Object.entries(copy)) {
        await client.send(new PutObjectCommand({ Bucket, Key, Body }));
      }
    },
  },
};
