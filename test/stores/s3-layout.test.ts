import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { Bucket } from '../../src/state/stores/s3/bucket.js';
import { connect } from '../../src/state/stores/s3/client.js';
import { placeOf } from '../../src/state/stores/s3/place.js';
import { openS3Store } from '../../src/state/stores/s3/store.js';
import { describeWith } from '../support/programs.js';
import { scratchFolder } from '../support/provider-host.js';
import { startS3, type S3Server } from '../support/s3.js';

vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');

const data = 'deployments/a/data/';
const head = 'deployments/a/head.json';

it.each([
  's3://',
  's3:bucket',
  's3://key:hidden@bucket',
  's3://bucket/a?region=b',
  's3://bucket/..',
])('refuses the URL %s without repeating it', (url) =>
  expect(() => placeOf(url)).toThrow(/^An S3 store is written s3:\S+ or \S+prefix.$/),
);

describeWith(['s3'], 'the objects and settings of an S3 store', () => {
  let server: S3Server;
  beforeAll(async () => void (server = await startS3()));
  afterAll(() => server.stop());

  /** A store with a snapshot and three parts of a journal. */
  async function filled() {
    const url = `${await server.newBucket()}/é +&%20`;
    const { environment } = server;
    const open = async (settings = environment) => {
      const opened = await openS3Store(url, {
        user: 'tester',
        leaseSeconds: 60,
        environment: settings,
      });
      onTestFinished(() => opened.close());
      return opened;
    };
    const store = await open();
    const lease = await store.lock('a', 'test');
    await lease.commit(1, 'one', 0);
    for (const digit of '123') await lease.append(1, [digit.repeat(5000)]);
    await lease.release();
    const bucket = new Bucket(await connect(environment), placeOf(url), 60);
    onTestFinished(() => bucket.close());
    const replace = async (key: string, text: string) =>
      bucket.put(key, text, (await bucket.get(key))?.tag);
    return { store, bucket, open, replace };
  }

  it('clears away more objects than one listing or one delete holds', async () => {
    const { store, bucket } = await filled();
    const write = async (_: unknown, writer: number): Promise<void> => {
      for (let index = 0; index < 101; index++)
        await bucket.put(`${data}1-1-${writer}.${index}`, 'old');
    };
    await Promise.all(Array.from({ length: 10 }, write));
    const lease = await store.lock('a', 'test');
    await lease.commit(2, 'two', 1);
    await lease.release();
    expect(await bucket.list(data)).toEqual([expect.stringMatching(/^00000002-2-.*\.json$/)]);
  });

  it('is tested on a server that lets one of many conditional writes through', async () => {
    const { bucket } = await filled();
    for (let round = 0; round < 20; round++) {
      const race = async (over?: string): Promise<string[]> => {
        const write = () => bucket.put(`race${round}`, crypto.randomUUID(), over);
        const tags = await Promise.all(Array.from({ length: 8 }, write));
        return tags.filter((tag) => tag !== undefined);
      };
      const created = await race();
      expect([created.length, (await race(created[0])).length]).toEqual([1, 1]);
    }
  });

  it.each(['.json', '.00000001.journal', '.00000002.journal'])(
    'finds that the object ending in %s is gone',
    async (ending) => {
      const { store, bucket } = await filled();
      const name = (await bucket.list(data)).find((it) => it.endsWith(ending));
      await bucket.remove([`${data}${name}`]);
      await expect(store.read('a')).rejects.toThrow(`${name} is missing`);
    },
  );

  it('neither reads nor locks a deployment whose head is damaged or gone', async () => {
    const { store, bucket, replace } = await filled();
    await replace(head, '{}');
    await expect(store.lock('a', 'test')).rejects.toThrow('head.json is damaged');
    await bucket.remove([head]);
    await expect(store.read('a')).rejects.toThrow('head.json is missing');
    await expect(store.lock('a', 'test')).rejects.toThrow('head.json is missing');
  });

  it('refuses a later layout', async () => {
    const { open, replace } = await filled();
    await replace('format.json', '{"format":2}');
    const store = await open();
    await expect(store.read('a')).rejects.toThrow('a layout that this topoplan lacks');
    await expect(store.lock('a', 'test')).rejects.toThrow('a layout that this topoplan lacks');
  });

  it('takes keys from a profile, and names a host in path style', async () => {
    const { open } = await filled();
    const {
      AWS_ACCESS_KEY_ID: id,
      AWS_SECRET_ACCESS_KEY: key,
      AWS_ENDPOINT_URL_S3: endpoint = '',
      ...rest
    } = server.environment;
    const file = join(scratchFolder(), 'credentials');
    writeFileSync(file, `[team]\naws_access_key_id=${id}\naws_secret_access_key=${key}\n`);
    const store = await open({
      ...rest,
      AWS_PROFILE: 'team',
      AWS_SHARED_CREDENTIALS_FILE: file,
      AWS_ENDPOINT_URL: endpoint.replace('127.0.0.1', 'localhost'),
    });
    expect((await store.read('a')).snapshot).toBe('one');
  });

  it('says that a key is wrong', async () => {
    const { open } = await filled();
    const store = await open({ ...server.environment, AWS_SECRET_ACCESS_KEY: 'wrong' });
    await expect(store.read('a')).rejects.toThrow('SignatureDoesNotMatch');
  });
});
