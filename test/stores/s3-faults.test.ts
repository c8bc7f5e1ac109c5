import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import type { Lease, Store } from '../../src/model/store.js';
import { openS3Store } from '../../src/state/stores/s3/store.js';
import { describeWith } from '../support/programs.js';
import { startS3, type S3Server } from '../support/s3.js';

vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');

interface Exchange {
  readonly incoming: IncomingMessage;
  readonly outgoing: ServerResponse;
  /** Sends the request on to the server. */
  forward(): Promise<IncomingMessage>;
  /** Does that, and hands the reply back. */
  pass(): Promise<void>;
  refuse(status: number, code: string, headers?: Record<string, string>): void;
}

const long = 'x'.repeat(5000);
const coded = (code: string) => ({ diagnostics: [{ code }] });

describeWith(['s3'], 'the S3 store on a bad day', () => {
  let server: S3Server;
  beforeAll(async () => void (server = await startS3()));
  afterAll(() => server.stop());

  async function open(url: string, settings = {}, leaseSeconds = 60): Promise<Store> {
    const environment = { ...server.environment, ...settings };
    const store = await openS3Store(url, { user: 'tester', leaseSeconds, environment });
    onTestFinished(() => store.close());
    return store;
  }

  /** The settings for a proxy in front of the server. */
  async function through(handle: (exchange: Exchange) => unknown): Promise<object> {
    const serve = async (incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> => {
      const body = await buffer(incoming);
      const forward = async (): Promise<IncomingMessage> => {
        const { method, headers, url } = incoming;
        const target = `${server.environment['AWS_ENDPOINT_URL_S3']}${url}`;
        const [reply] = await once(request(target, { method, headers }).end(body), 'response');
        return reply as IncomingMessage;
      };
      const pass = async (): Promise<void> => {
        const reply = await forward();
        reply.pipe(outgoing.writeHead(reply.statusCode ?? 500, reply.headers));
      };
      const refuse: Exchange['refuse'] = (status, code, headers) =>
        outgoing.writeHead(status, headers).end(`<Error><Code>${code}</Code></Error>`);
      await handle({ incoming, outgoing, forward, pass, refuse });
    };
    const proxy = createServer((...both) => void serve(...both).catch(() => both[1].destroy()));
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close().closeAllConnections());
    return { AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
  }

  const faults: Record<string, (exchange: Exchange) => unknown> = {
    'a 503': (it) => it.refuse(503, 'SlowDown'),
    'a 409': (it) => it.refuse(409, 'ConditionalRequestConflict'),
    'a lost request': (it) => it.outgoing.destroy(),
    'a lost reply': async (it) => (await it.forward()).resume() && it.outgoing.destroy(),
  };

  it.each(Object.keys(faults))('writes all once when each request first meets %s', async (name) => {
    const url = await server.newBucket();
    let count = 0;
    const settings = await through((it) => (count++ % 2 === 0 ? faults[name]?.(it) : it.pass()));
    const lease = await (await open(url, settings, 600)).lock('a', 'test');
    await lease.commit(1, 'one', 0);
    await lease.commit(2, 'two', 1);
    for (const entry of ['first', long, 'last']) await lease.append(2, [entry]);
    await lease.putRecord(2, 'record');
    await lease.release();
    const store = await open(url);
    expect([await store.read('a'), await store.record('a', 2), await store.holder('a')]).toEqual([
      { revision: 2, snapshot: 'two', entries: ['first', long, 'last'] },
      'record',
      undefined,
    ]);
  });

  it('fences a holder that is paused at any request, while its successor commits', async () => {
    const url = await server.newBucket();
    const other = await open(url);
    const takeOver = async (name: string): Promise<readonly string[]> => {
      await other.unlock(name, (await other.holder(name))?.id ?? '');
      const successor = await other.lock(name, 'test');
      const { revision, snapshot = '', entries } = await successor.load();
      await successor.commit(revision + 1, 'next', revision);
      await successor.append(revision + 1, [`next ${long}`]);
      await successor.putRecord(1, 'next');
      await successor.release();
      return [snapshot, ...entries];
    };
    const steps: [string, (lease: Lease) => Promise<void>][] = [
      ['short', (lease) => lease.append(0, ['short'])],
      [long, (lease) => lease.append(0, [long])],
      ['', (lease) => lease.putRecord(1, 'late')],
      [`short ${long}`, (lease) => lease.commit(1, `short ${long}`, 0)],
      ['after', (lease) => lease.append(1, ['after'])],
    ];

    let pauseAt = 0;
    for (; ; pauseAt++) {
      const name = `d${pauseAt}`;
      const run: { left: number; seen?: readonly string[] } = { left: Infinity };
      const settings = await through(async (it) => {
        if (run.left-- === 0) run.seen = await takeOver(name);
        await it.pass();
      });
      const lease = await (await open(url, settings, 600)).lock(name, 'test');
      run.left = pauseAt;
      const durable: string[] = [];
      const write = async (): Promise<void> => {
        for (const [text, step] of steps) await step(lease).then(() => durable.push(text));
      };
      const outcome = await write().catch((thrown: unknown) => thrown);
      run.left = Infinity;
      await lease.release();
      if (!run.seen) break;
      expect(outcome).toMatchObject(coded('lock-lost'));
      expect(durable.filter((text) => !run.seen?.join(' ').includes(text))).toEqual([]);
      expect(await other.read(name)).toMatchObject({ snapshot: 'next', entries: [`next ${long}`] });
      expect(await other.record(name, 1)).toBe('next');
    }
    expect(pauseAt).toBeGreaterThan(steps.length);
  });

  it('carries on through a restart of the server', async () => {
    const store = await open(await server.newBucket());
    const lease = await store.lock('a', 'test');
    await lease.append(0, ['before']);
    await Promise.all([server.restart(), lease.append(0, ['during'])]);
    expect((await store.read('a')).entries).toEqual(['before', 'during']);
    await lease.release();
  });

  it.each([
    ['before its reply', () => {}],
    ['within its reply', (it: Exchange) => it.outgoing.writeHead(200).write('{')],
  ])('gives up on a server that falls silent %s', async (_, handle) => {
    const store = await open('s3://bucket', await through(handle), 1);
    await expect(store.read('a')).rejects.toThrow('The server was silent');
  });

  it.each(['If-None-Match', 'If-Match'])('refuses a server that ignores %s', async (header) => {
    const settings = await through((it) =>
      it.incoming.headers[header.toLowerCase()]
        ? it.outgoing.writeHead(200, { etag: '"1"' }).end()
        : it.pass(),
    );
    const url = await server.newBucket();
    await (await (await open(url)).lock('a', 'test')).release();
    await expect((await open(url, settings)).lock('a', 'test')).rejects.toThrow(
      `ignores ${header}`,
    );
  });

  it.each([
    [403, 'AccessDenied', 'Allow s3:GetObject'],
    [404, 'NotFound', '(404)'],
    [301, 'PermanentRedirect', 'Set AWS_REGION=eu-west-2'],
  ])('does not take a %i %s for an empty store', async (status, code, words) => {
    const headers = { 'x-amz-bucket-region': 'eu-west-2' };
    const store = await open(
      's3://bucket',
      await through((it) => it.refuse(status, code, headers)),
    );
    const thrown = await store.read('a').catch((it: unknown) => it);
    expect(thrown).toMatchObject(coded('store-failed'));
    expect(JSON.stringify(thrown)).toContain(words);
  });

  it('only gets and lists when it reads, and judges a lease by the clock of the server', async () => {
    const url = await server.newBucket();
    const lease = await (await open(url, {}, 120)).lock('a', 'test');
    await lease.append(0, [long]);
    const settings = await through((it) =>
      it.incoming.method === 'GET' ? it.pass() : it.refuse(403, 'AccessDenied'),
    );
    const reader = await open(url, settings);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 300_000 });
    const holder = await reader.holder('a').finally(() => vi.useRealTimers());
    expect([holder?.user, (await reader.read('a')).entries]).toEqual(['tester', [long]]);
    expect(await reader.deployments()).toEqual(['a']);
    await lease.release();
  });
});
