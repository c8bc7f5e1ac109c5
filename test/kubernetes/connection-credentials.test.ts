import { generateKeyPairSync, verify } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { createConnector } from '../../src/drivers/kubernetes/connection/connector.js';
import { conceal } from '../../src/model/secret.js';
import type { ValueMap } from '../../src/model/value.js';
import { startClusters, type Cluster, type Clusters } from '../support/clusters.js';
import {
  connectWith,
  folderWith,
  kubeconfigOf,
  namespaceRequest,
  settingsFor,
  statusOf,
  whyUnreachable,
} from '../support/clusters/connection-kit.js';
import { listen, startFrontEnd } from '../support/clusters/front-ends.js';
import { describeWith } from '../support/programs.js';
import { refusal } from '../support/refusal.js';

const apiVersion = 'client.authentication.k8s.io/v1';
const beta = { apiVersion: `${apiVersion}beta1`, command: '/bin/sh' };
const read = (file: string) => readFileSync(file, 'utf8');
const encoded = (file: string) => readFileSync(file, 'base64');

/** A plugin that notes how it was called, and gives the next of these statuses or else the last. */
function pluginWith(...statuses: ValueMap[]) {
  const replies = statuses.map((status) => JSON.stringify({ apiVersion, status }));
  const folder = folderWith({
    replies: `${replies.join('\n')}\n`,
    plugin: `#!/bin/sh
cd "$(dirname "$0")"
echo "$1 $A $B $KUBERNETES_EXEC_INFO" >> calls
head -n $(wc -l < calls) replies | tail -n 1`,
  });
  const exec = { apiVersion, command: join(folder, 'plugin'), interactiveMode: 'Never' };
  return { folder, exec, calls: () => read(join(folder, 'calls')).trimEnd().split('\n') };
}

describeWith(['kubernetes'], 'credentials, on a real server', () => {
  let all: Clusters;
  let cluster: Cluster;
  beforeAll(async () => {
    all = await startClusters(1);
    [cluster] = all.clusters as [Cluster];
  });
  afterAll(() => all.stop());
  const as = (user?: ValueMap, entry?: ValueMap) => connectWith(settingsFor(cluster, user, entry));

  it('takes a client certificate from files, from data and from settings', async () => {
    const { certificateFile: cert, keyFile: key } = all.issueCertificate('ann');
    const servers = [
      as({ 'client-certificate': cert, 'client-key': key }),
      as({ 'client-certificate-data': encoded(cert), 'client-key-data': encoded(key) }),
      connectWith({
        host: cluster.server,
        ca_certificate: cluster.caFile,
        client_certificate: encoded(cert),
        client_key: conceal(read(key)),
      }),
    ];
    expect(await Promise.all(servers.map(statusOf))).toEqual([200, 200, 200]);
  });

  it("puts a token in the settings in place of the kubeconfig's certificate", async () => {
    const { certificateFile, keyFile } = all.issueCertificate('ann');
    const user = { 'client-certificate': certificateFile, 'client-key': keyFile };
    const settings = { ...settingsFor(cluster, user), token: cluster.limitedToken };
    expect(await statusOf(connectWith(settings))).toBe(403);
  });

  it('reads a token file again when its token is refused', async () => {
    const tokenFile = join(folderWith({ token: 'old\n' }), 'token');
    const front = await startFrontEnd(cluster, all.serving, {
      handle({ forward }) {
        writeFileSync(tokenFile, `${cluster.token}\r\n`);
        forward();
      },
    });
    expect(await statusOf(as({ tokenFile }, { server: front.server }))).toBe(200);
    expect(front.requests).toHaveLength(2);
  });

  it('says so when credentials are refused or cannot be sent', async () => {
    const start = `Cannot reach the cluster at ${cluster.server}:`;
    expect(await whyUnreachable(as({ token: 'wrong' }))).toBe(
      `${start} it refused the credentials.`,
    );
    expect(await whyUnreachable(as({ token: 'a\nb' }))).toContain('a header cannot hold');
    expect(await whyUnreachable(as({ tokenFile: '/absent' }))).toContain('cannot be read (ENOENT)');
  });

  it('sends a password, and none without TLS', async () => {
    const user = { username: 'ann', password: 'open sesame' };
    const front = await startFrontEnd(cluster, all.serving, {});
    await statusOf(as(user, { server: front.server }));
    expect(front.requests[0]?.headers.authorization).toBe(`Basic ${btoa('ann:open sesame')}`);

    const echo = createServer(({ headers }, answer) => answer.end(headers.authorization ?? 'none'));
    const plain = as(user, { server: `http://127.0.0.1:${(await listen(echo)).port}` });
    expect((await plain.send(namespaceRequest)).body).toBe('none');
    expect(plain.warnings).toMatchObject([{ code: 'credentials-unused' }]);
  });

  it('impersonates a user and groups', async () => {
    const user = {
      token: cluster.token,
      as: 'zoë',
      'as-uid': '7',
      'as-user-extra': { 'a.test/b': ['c'] },
    };
    const { body } = await as(user).send(namespaceRequest);
    expect(body).toMatchObject({ message: expect.stringContaining('User "zoë" cannot get') });
    expect(await statusOf(as({ ...user, 'as-groups': ['dev', 'system:masters'] }))).toBe(200);
  });

  it('uses the id-token of an oidc auth-provider until it expires', async () => {
    const provider = (token: string) => ({
      'auth-provider': { name: 'oidc', config: { 'id-token': token } },
    });
    await cluster.kubectl('create', 'serviceaccount', 'robot');
    const token = await cluster.kubectl('create', 'token', 'robot');
    const { body } = await as(provider(token)).send(namespaceRequest);
    expect(body).toMatchObject({ message: expect.stringContaining('default:robot') });
    expect(await whyUnreachable(as(provider(`a.${btoa('{"exp":1}')}.c`)))).toContain('no id-token');
  });

  it("checks the server's certificate and its name, unless told not to", async () => {
    const untrusted = { 'certificate-authority': null };
    expect(await whyUnreachable(as(undefined, untrusted))).toContain('TLS handshake');
    expect(await whyUnreachable(as(undefined, { 'tls-server-name': 'other.test' }))).toContain(
      'ALTNAME',
    );
    expect(await statusOf(as(undefined, { 'tls-server-name': 'cluster.test' }))).toBe(200);
    const unchecked = as(undefined, { ...untrusted, 'insecure-skip-tls-verify': true });
    expect(await statusOf(unchecked)).toBe(200);
    expect(unchecked.warnings).toMatchObject([{ code: 'tls-unverified' }]);
  });

  it("exchanges a Google key at a stand-in for the key's token_uri", async () => {
    const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const forms: URLSearchParams[] = [];
    const google = createServer((request, response) => {
      void text(request).then((form) => {
        forms.push(new URLSearchParams(form));
        response.setHeader('content-type', 'application/json');
        response.end(JSON.stringify({ access_token: cluster.token, expires_in: 3599 }));
      });
    });
    const token_uri = `http://127.0.0.1:${(await listen(google)).port}/token`;
    const private_key = privateKey.export({ type: 'pkcs8', format: 'pem' });
    const key = JSON.stringify({ client_email: 'a@b.test', private_key, token_uri });
    const server = connectWith({ ...settingsFor(cluster, {}), gcp_service_account: conceal(key) });
    expect(await statusOf(server)).toBe(200);
    expect(await server.kubeconfig()).toMatchObject({
      users: [{ user: { token: cluster.token } }],
    });

    expect(forms).toHaveLength(1);
    const [head, claims = '', signature = ''] = forms[0]?.get('assertion')?.split('.') ?? [];
    const signed = Buffer.from(`${head}.${claims}`);
    expect(verify('sha256', signed, publicKey, Buffer.from(signature, 'base64url'))).toBe(true);
    const stated: unknown = JSON.parse(Buffer.from(claims, 'base64url').toString());
    expect(stated).toMatchObject({ iss: 'a@b.test', aud: token_uri });
  });

  describe('from an exec plugin', () => {
    it('calls it once for many requests, and as kubectl does', async () => {
      const { folder, exec, calls } = pluginWith({ token: cluster.token });
      const env = [{ name: 'A', value: '$(a)' }];
      const details = { command: './plugin', args: ['x y'], env, provideClusterInfo: true };
      const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { a: 1 } }];
      const entry = { server: cluster.server, 'certificate-authority': cluster.caFile, extensions };
      const kubeconfig = join(folder, 'config');
      writeFileSync(
        kubeconfig,
        JSON.stringify(kubeconfigOf(entry, { exec: { ...exec, ...details } })),
      );
      const server = connectWith({ kubeconfig, exec_environment: { B: conceal('b') } });
      expect(await Promise.all([server, server, server].map(statusOf))).toEqual([200, 200, 200]);
      expect(calls()).toHaveLength(1);

      const exported = join(folderWith({ config: await server.kubeconfig() }), 'config');
      await cluster.kubectl('--kubeconfig', exported, 'get', '--raw', namespaceRequest.path);
      const [ours, theirs] = calls().map(
        (call) => JSON.parse(call.replace('x y $(a) b ', '')) as unknown,
      );
      expect(ours).toEqual(theirs);
    });

    it('calls it again after an expiry, and once after many refusals', async () => {
      const { exec, calls } = pluginWith(
        { token: cluster.limitedToken, expirationTimestamp: '2001-01-01T00:00:00Z' },
        { token: 'revoked' },
        { token: cluster.token },
      );
      const server = as({ exec });
      expect(await statusOf(server)).toBe(403);
      expect(await Promise.all([server, server, server].map(statusOf))).toEqual([200, 200, 200]);
      expect(calls()).toHaveLength(3);
    });

    it('shares a run between connections, and ends it when the last one closes', async () => {
      const file = join(folderWith({ pids: '' }), 'pids');
      const args = ['-c', 'echo $$ >> "$0"; exec sleep 600', file];
      const settings = settingsFor(cluster, { exec: { ...beta, args } });
      const connector = createConnector({ environment: {}, workingDirectory: '/' });
      const servers = [1, 2].map(() => connector.connect(settings, () => {}));
      const outcomes = Promise.all(servers.map(whyUnreachable));
      await expect.poll(() => read(file), { timeout: 30_000 }).not.toBe('');
      await Promise.all(servers.map((server) => server.close()));
      expect(await outcomes).toEqual(Array(2).fill(expect.stringContaining('was closed')));
      expect(read(file)).toMatch(/^\d+\n$/);
      const signalIt = () => process.kill(Number(read(file)), 0);
      await vi.waitFor(() => expect(signalIt).toThrow('ESRCH'), 30_000);
    });

    it('connects anew when it gives a certificate', async () => {
      const { certificateFile, keyFile } = all.issueCertificate('ann');
      const pair = { clientCertificateData: read(certificateFile), clientKeyData: read(keyFile) };
      expect(await statusOf(as({ exec: pluginWith({ token: 'revoked' }, pair).exec }))).toBe(200);
    });

    it.each([
      ['echo hunter2; echo "Log in." >&2; exit 3', 'sh failed (exit code 3): Log in.'],
      ['echo hunter2', 'did not print an ExecCredential'],
      [`echo '{"apiVersion":"v1","status":{"token":"hunter2"}}'`, 'did not answer in'],
      [`echo '{"apiVersion":"${beta.apiVersion}","status":{}}'`, 'neither a token nor'],
    ])('reports %s without its output', async (script, expected) => {
      const message = await whyUnreachable(as({ exec: { ...beta, args: ['-c', script] } }));
      expect(message).toContain(expected);
      expect(message).not.toContain('hunter2');
    });

    it('reports one that hangs, is missing or needs a terminal', async () => {
      const hanging = settingsFor(cluster, { exec: { ...beta, args: ['-c', 'exec sleep 600'] } });
      const impatient = connectWith(hanging, { limits: { plugin: 100 } });
      expect(await whyUnreachable(impatient)).toContain('took more than 0.1 seconds');
      const missing = as({ exec: { ...beta, command: 'absent', installHint: 'Get it.' } });
      expect(await refusal(statusOf(missing))).toMatchObject([{ hint: 'Get it.' }]);
      const asking = as({ exec: { ...beta, interactiveMode: 'Always' } });
      expect(await whyUnreachable(asking)).toContain('needs a terminal');
    });
  });

  describe('for an identity from state', () => {
    async function moved(...others: string[]) {
      const elsewhere = await listen(createServer());
      const kubeconfig_content: ValueMap = {
        clusters: [
          { name: 'new', cluster: { server: `https://127.0.0.1:${elsewhere.port}` } },
          {
            name: 'old',
            cluster: { server: cluster.server, 'certificate-authority': cluster.caFile },
          },
        ],
        users: [{ name: 'old', user: { token: cluster.token } }],
        contexts: [
          { name: 'main', context: { cluster: 'new' } },
          ...others.map((name) => ({ name, context: { cluster: 'old', user: 'old' } })),
        ],
      };
      return { elsewhere, stored: { kubeconfig_content, server: cluster.server, context: 'main' } };
    }

    it.each(['main', 'gone'])('finds the one context that took over from %s', async (context) => {
      const server = connectWith({ ...(await moved('renamed')).stored, context });
      expect(await statusOf(server)).toBe(200);
      expect(server.warnings).toMatchObject([{ code: 'context-changed' }]);
    });

    it.each<[string[], ValueMap, string]>([
      [[], {}, 'the context "main" now leads to'],
      [['a', 'b'], { context: 'gone' }, 'the context "gone" is gone'],
      [['a'], { token: 'for the new one' }, 'the context "main" now leads to'],
      [['a'], { host: '127.0.0.1:1' }, 'the host setting now leads to'],
      [[], { kubeconfig_content: null, kubeconfig: '/absent' }, 'there is no kubeconfig at'],
    ])('sends nothing with the contexts %j and %j', async (others, changes, expected) => {
      const { elsewhere, stored } = await moved(...others);
      const server = connectWith({ ...stored, ...changes });
      expect(await whyUnreachable(server)).toContain(expected);
      expect(await whyUnreachable(server.kubeconfig())).toContain(expected);
      expect(elsewhere.sockets).toEqual([]);
    });
  });
});
