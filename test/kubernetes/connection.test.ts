import { execFile } from 'node:child_process';
import { constants, type ServerHttp2Session } from 'node:http2';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Limits } from '../../src/drivers/kubernetes/connection/limits.js';
import { Retries } from '../../src/drivers/kubernetes/connection/retries.js';
import { ExactNumber } from '../../src/model/value.js';
import { startClusters, type Cluster, type Clusters } from '../support/clusters.js';
import {
  applyConfigMap,
  connectWith,
  folderWith,
  namespaceRequest,
  settingsFor,
  statusOf,
  whyUnreachable,
} from '../support/clusters/connection-kit.js';
import { listen, startFrontEnd, startProxy } from '../support/clusters/front-ends.js';
import type { FrontEndOptions, Visit } from '../support/clusters/front-ends.js';
import { describeWith } from '../support/programs.js';
import { refusal } from '../support/refusal.js';

const json = { 'content-type': 'application/json' };
const many = <T>(count: number, call: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index)));

it('waits as long as Retry-After says, up to a minute', () => {
  const pauseAfter = (seconds: string) =>
    new Retries([5]).afterAnswer({
      status: 429,
      headers: { 'retry-after': seconds },
      body: Buffer.of(),
    });
  expect(['7', 'soon'].map(pauseAfter)).toEqual([7000, 5]);
  expect(() => pauseAfter('61')).toThrow('it answers 429');
});

describeWith(['kubernetes'], 'the client, on a real server', () => {
  let all: Clusters;
  let cluster: Cluster;
  beforeAll(async () => {
    all = await startClusters(1);
    [cluster] = all.clusters as [Cluster];
  });
  afterAll(() => all.stop());

  async function behind(options: FrontEndOptions, limits: Partial<Limits> = {}, prefix = '') {
    const front = await startFrontEnd(cluster, all.serving, options);
    const settings = settingsFor(cluster, undefined, { server: front.server + prefix });
    return { front, server: connectWith(settings, { limits }) };
  }

  it('keeps long numbers, and passes on warnings', async () => {
    const server = connectWith(settingsFor(cluster));
    const spec = {
      terminationGracePeriodSeconds: new ExactNumber('9007199254740993'),
      nodeSelector: { 'beta.kubernetes.io/arch': 'a', 'beta.kubernetes.io/os': 'b' },
      containers: [{ name: 'a', image: 'a' }],
    };
    const answer = await server.send({
      method: 'PATCH',
      path: '/api/v1/namespaces/default/pods/long',
      query: { fieldManager: 'a b&c' },
      contentType: 'application/apply-patch+yaml',
      body: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'long' }, spec },
    });
    expect(answer).toMatchObject({ status: 201, body: { spec } });
    expect(answer.warnings.toSorted()).toEqual([
      expect.stringContaining('use "kubernetes.io/arch" instead'),
      expect.stringContaining('use "kubernetes.io/os" instead'),
    ]);
  });

  it('keeps the connections of only 64 idle clusters', async () => {
    const { front } = await behind({});
    const settings = settingsFor(cluster, undefined, { server: front.server });
    for (let count = 0; count < 70; count++) {
      await statusOf(connectWith(settings, { limits: { idle: 1e6 } }));
    }
    const isOpen = () => front.sockets.map(({ destroyed }) => !destroyed);
    await expect
      .poll(isOpen, { timeout: 30_000 })
      .toEqual(Array.from({ length: 70 }, (_, n) => n >= 6));
  });

  describe.each([false, true])('with HTTP/1.1 alone: %s', (isHttp1) => {
    it('applies many objects under a path prefix, and lists them compressed', async () => {
      const handle = ({ request, forward }: Visit) => forward({ path: request.url.slice(4) });
      const { front, server } = await behind({ isHttp1, handle }, {}, '/k8s/');
      const data = { a: 'é'.repeat(4000) };
      const answers = await many(40, (index) =>
        applyConfigMap(server, `${isHttp1}-${index}`, data),
      );
      expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201]));
      expect(front.sockets.length).toBeLessThanOrEqual(isHttp1 ? 16 : 1);
      const { body } = await server.send({
        method: 'GET',
        path: '/api/v1/namespaces/default/configmaps',
      });
      expect(body).toMatchObject({
        items: expect.arrayContaining([expect.objectContaining({ data })]),
      });
      expect(front.answers.at(-1)?.['content-encoding']).toBe('gzip');
    });

    it('repeats a request whose answer was cut off, and says so', async () => {
      const { front, server } = await behind({
        isHttp1,
        handle({ response, number, forward }) {
          if (number > 1) return forward();
          response.writeHead(200).write('half', () => front.sockets[0]?.destroy());
        },
      });
      const answer = await server.send(namespaceRequest);
      expect(answer).toMatchObject({ body: { kind: 'Namespace' }, wasRepeated: true });
    });

    it('gives up on a silent server', async () => {
      const { front, server } = await behind({ isHttp1, handle() {} }, { silence: 200 });
      expect(await whyUnreachable(server)).toContain('did not answer within 0.2 seconds');
      expect(front.requests.length).toBeLessThanOrEqual(1);
    });

    it('closes an idle connection and opens another', async () => {
      const { front, server } = await behind({ isHttp1 }, { idle: 20 });
      await statusOf(server);
      await expect.poll(() => front.sockets[0]?.destroyed, { timeout: 30_000 }).toBe(true);
      expect(await server.send(namespaceRequest)).toMatchObject({
        status: 200,
        wasRepeated: false,
      });
    });

    it('ends one request at a signal, and all at close', async () => {
      const stop = new AbortController();
      const { server } = await behind({
        isHttp1,
        handle({ number, forward }) {
          if (number === 1) stop.abort();
          else if (number === 2) forward();
          else void server.close();
        },
      });
      const stopped = server.send({ ...namespaceRequest, signal: stop.signal });
      expect(await refusal(stopped)).toMatchObject([{ code: 'interrupted' }]);
      expect(await statusOf(server)).toBe(200);
      expect(await whyUnreachable(server)).toContain('the connection was closed');
    });

    it('lets a process end that never closes it', async () => {
      const { front } = await behind({ isHttp1 });
      const settings = JSON.stringify(settingsFor(cluster, undefined, { server: front.server }));
      const contents = `
        import { createConnector } from '../../src/drivers/kubernetes/connection/connector.js';
        const options = { environment: {}, workingDirectory: '/', limits: { idle: 1e6 } };
        const server = createConnector(options).connect(${settings}, () => {});
        console.log((await server.findKind('v1', 'Pod')).resource);`;
      const outfile = join(folderWith(), 'main.mjs');
      const stdin = { contents, resolveDir: import.meta.dirname };
      await build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm' });
      const ended = await promisify(execFile)(process.execPath, [outfile], { timeout: 60_000 });
      expect(ended).toEqual({ stdout: 'pods\n', stderr: '' });
    });
  });

  it.each([
    [429, '0', 9, { status: 200, wasRepeated: false }, 10],
    [503, '0', 2, { status: 200, wasRepeated: true }, 3],
    [502, undefined, 2, { status: 200, wasRepeated: true }, 3],
    [500, '0', 1, { status: 200 }, 2],
    [500, undefined, 1, { status: 500, body: 'no' }, 1],
    [307, undefined, 1, { status: 307 }, 1],
  ])('meets %i with Retry-After %s, %i times', async (status, wait, times, expected, tries) => {
    const headers = { location: '/api', ...(wait && { 'retry-after': wait }) };
    const { front, server } = await behind({
      handle: ({ response, number, forward }) =>
        number > times ? forward() : response.writeHead(status, headers).end('no'),
    });
    expect(await server.send(namespaceRequest)).toMatchObject(expected);
    expect(front.requests).toHaveLength(tries);
  });

  it('gives a server up for good after ten tries', async () => {
    const { front, server } = await behind({
      handle: ({ response }) => response.writeHead(429, { 'retry-after': '0' }).end(),
    });
    const message = await whyUnreachable(server);
    expect(message).toContain('it answers 429 Too Many Requests');
    expect(await whyUnreachable(server.findKind('v1', 'Pod'))).toBe(message);
    expect(front.requests).toHaveLength(10);
  });

  it('keeps to the limit on streams, through GOAWAY and a refused stream', async () => {
    let [open, most] = [0, 0];
    const { front, server } = await behind({
      streams: 3,
      handle({ request: { stream }, number, forward }) {
        if (number === 2)
          return stream.on('error', () => {}).close(constants.NGHTTP2_REFUSED_STREAM);
        most = Math.max(most, ++open);
        stream.once('finish', () => open--);
        if (number % 10 === 0) (stream.session as ServerHttp2Session).close();
        forward();
      },
    });
    const answers = await many(60, () => server.send(namespaceRequest));
    expect(answers.filter((it) => it.status !== 200 || it.wasRepeated)).toEqual([]);
    expect(most).toBeLessThanOrEqual(3);
    expect(front.sockets.length).toBeGreaterThan(1);
  });

  it('waits once, for all requests, on a server that never shakes hands', async () => {
    const mute = await listen(createServer());
    const settings = settingsFor(cluster, undefined, { server: `https://127.0.0.1:${mute.port}` });
    const server = connectWith(settings, { limits: { connect: 200 } });
    const messages = new Set(await many(5, () => whyUnreachable(server)));
    expect([...messages]).toEqual([expect.stringContaining('no connection within 0.2 seconds')]);
    expect(mute.sockets.length).toBeLessThanOrEqual(1);
  });

  it.each(['http', 'https', 'socks5'])('goes through a proxy of the kind %s', async (scheme) => {
    const proxy = await startProxy(scheme, cluster, all.serving);
    const url = `${scheme}://ann:p%40ss@127.0.0.1:${proxy.port}`;
    const entry = { server: 'https://cluster.test' };
    const named = connectWith(settingsFor(cluster, undefined, { ...entry, 'proxy-url': url }));
    const environment = { HTTPS_PROXY: url };
    const inherited = connectWith(settingsFor(cluster, undefined, entry), { environment });
    expect([await statusOf(named), await statusOf(inherited)]).toEqual([200, 200]);

    const exported = join(folderWith({ config: await inherited.kubeconfig() }), 'config');
    await cluster.kubectl('--kubeconfig', exported, 'get', '--raw', namespaceRequest.path);
    expect(proxy.asked).toEqual(Array(3).fill('ann:p@ss cluster.test:443'));
  });

  it('names a proxy that refuses', async () => {
    const { port } = await startProxy('http', cluster, all.serving);
    const settings = settingsFor(cluster, undefined, { 'proxy-url': `http://127.0.0.1:${port}` });
    expect(await whyUnreachable(connectWith(settings))).toContain('the proxy answered 407');
  });

  describe('discovery', () => {
    const older = ({ forward }: Visit) => forward({ headers: { accept: 'application/json' } });

    it('takes one request for the core group, one for the rest, and one to refresh', async () => {
      const { front, server } = await behind({});
      await many(5, () => server.findKind('v1', 'Pod'));
      await server.findKind('apps/v1', 'Deployment');
      await server.versionsOf('batch', 'Job');
      await many(5, () => server.findKind('batch/v1', 'Job', true));
      expect(front.requests.map(({ url }) => url)).toEqual(['/api', '/apis', '/apis']);
    });

    it.each<[string, FrontEndOptions]>([
      ['aggregated', {}],
      ['older', { handle: older }],
    ])('finds kinds in the %s form', async (_, options) => {
      const { server } = await behind(options);
      expect(await server.findKind('v1', 'Node')).toMatchObject({
        resource: 'nodes',
        isNamespaced: false,
      });
      expect(await server.versionsOf('autoscaling', 'HorizontalPodAutoscaler')).toMatchObject([
        { apiVersion: 'autoscaling/v2', isNamespaced: true },
        { apiVersion: 'autoscaling/v1' },
      ]);
      expect(await server.findKind('apps/v1', 'Scale')).toBeUndefined();
      expect(await server.findKind('absent.test/v1', 'Thing')).toBeUndefined();
      expect(await server.versionsOf('absent.test', 'Thing')).toEqual([]);
    });

    it('does not take a summary that lags for proof of absence', async () => {
      const empty = JSON.stringify({ kind: 'APIGroupDiscoveryList', items: [] });
      const { server } = await behind({
        handle: ({ request, response, forward }) =>
          request.url === '/apis' ? response.writeHead(200, json).end(empty) : forward(),
      });
      expect(await server.findKind('apps/v1', 'Deployment')).toBeDefined();
      expect(await server.versionsOf('batch', 'Job')).toHaveLength(1);
    });

    it.each([404, 403, 200])('throws when the summary is a page with status %i', async (status) => {
      const { server } = await behind({
        handle: ({ response }) => response.writeHead(status).end('Hi'),
      });
      expect(await whyUnreachable(server.findKind('v1', 'Pod'))).toContain('it answers /api with');
    });

    it('throws for a group whose own server is down, and still serves the others', async () => {
      const services = '/apis/apiregistration.k8s.io/v1/apiservices';
      const place = {
        group: 'down.test',
        version: 'v1',
        groupPriorityMinimum: 1,
        versionPriority: 1,
      };
      await cluster.request('POST', services, {
        metadata: { name: 'v1.down.test' },
        spec: { ...place, service: { namespace: 'default', name: 'absent' } },
      });
      const server = connectWith(settingsFor(cluster));
      const accept = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';
      const summary = async () =>
        JSON.stringify(await server.send({ method: 'GET', path: '/apis', accept }));
      await expect.poll(summary, { timeout: 60_000 }).toContain('Stale');
      expect(await whyUnreachable(server.findKind('down.test/v1', 'Thing'))).toContain(
        'not available',
      );
      expect(await whyUnreachable(server.versionsOf('down.test', 'Thing'))).toContain(
        'not available',
      );
      expect(await server.findKind('apps/v1', 'Deployment')).toBeDefined();
      await cluster.request('DELETE', `${services}/v1.down.test`);
    });
  });

  it('outlasts a restart, and reports a server that stays away', async () => {
    const settings = settingsFor(cluster);
    const hasty = connectWith(settings);
    const patient = connectWith(settings, { limits: { pauses: Array<number>(600).fill(200) } });
    await Promise.all([hasty, patient].map(statusOf));
    await cluster.stop();
    const waiting = statusOf(patient);
    const messages = new Set(await many(20, () => whyUnreachable(hasty)));
    expect([...messages]).toEqual([expect.stringContaining('ECONNREFUSED')]);
    await cluster.start();
    expect(await waiting).toBe(200);
  });
});
