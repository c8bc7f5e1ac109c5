import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpsRequest } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { prefixOf } from '../../../scripts/program-cache.mjs';
import { startServer } from './server-process.mjs';

export const programOf = (name) => join(prefixOf('kubernetes'), 'bin', name);

/** Writes a kubeconfig with a context for each cluster. The first is the current one. */
export function writeKubeconfig(file, clusters) {
  const content = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': clusters[0].name,
    clusters: clusters.map(({ name, server, caFile }) => ({
      name,
      cluster: { server, 'certificate-authority': caFile },
    })),
    users: clusters.map(({ name, token }) => ({ name, user: { token } })),
    contexts: clusters.map(({ name }) => ({ name, context: { cluster: name, user: name } })),
  };
  writeFileSync(file, JSON.stringify(content, null, 2), { mode: 0o600 });
}

/** One API server, not yet started. `site` is what all clusters share. */
export function createCluster(name, port, site) {
  const file = (ending) => join(site.folder, `${name}.${ending}`);
  const [token, limitedToken] = [1, 2].map(() => randomBytes(16).toString('hex'));
  writeFileSync(file('tokens'), `${token},admin,1,system:masters\n${limitedToken},limited,2\n`);
  const running = [];
  const run = async (program, flags, isReady) => {
    const logFile = file(`${program}.log`);
    running.push(await startServer({ program: programOf(program), flags, logFile, isReady }));
  };
  const answers = (path) => async () => (await cluster.request('GET', path)).status === 200;

  const cluster = {
    name,
    server: `https://127.0.0.1:${port}`,
    caFile: site.authority.caFile,
    token,
    limitedToken,
    kubeconfig: file('kubeconfig'),
    kubectl: (...args) => runClient('kubectl', args, cluster, site),
    helm: (...args) => runClient('helm', args, cluster, site),
    request: (...args) => send(cluster, ...args),
    async start() {
      if (running.length > 0) return;
      const isReady = async () =>
        (await answers('/readyz')()) && answers('/api/v1/namespaces/default')();
      await run('kube-apiserver', serverFlags(name, port, file('tokens'), site), isReady);
      if (!site.controllers) return;
      const account = answers('/api/v1/namespaces/default/serviceaccounts/default');
      await run('kube-controller-manager', controllerFlags(cluster.kubeconfig), account);
    },
    async stop() {
      await Promise.all(running.splice(0).map((server) => server.stop()));
    },
  };
  writeKubeconfig(cluster.kubeconfig, [cluster]);
  return cluster;
}

function serverFlags(name, port, tokenFile, { etcd, authority, signingKey }) {
  return [
    `--etcd-servers=${etcd}`,
    `--etcd-prefix=/${name}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${port}`,
    `--tls-cert-file=${authority.serving.certificateFile}`,
    `--tls-private-key-file=${authority.serving.keyFile}`,
    `--client-ca-file=${authority.caFile}`,
    `--token-auth-file=${tokenFile}`,
    `--service-account-key-file=${signingKey}`,
    `--service-account-signing-key-file=${signingKey}`,
    `--service-account-issuer=https://${name}.test`,
    '--service-cluster-ip-range=10.0.0.0/16',
    '--endpoint-reconciler-type=none',
    '--authorization-mode=RBAC',
    '--disable-admission-plugins=ServiceAccount',
  ];
}

function controllerFlags(kubeconfig) {
  return [
    `--kubeconfig=${kubeconfig}`,
    '--controllers=namespace,garbagecollector,serviceaccount',
    '--leader-elect=false',
    '--secure-port=0',
  ];
}

async function runClient(program, args, cluster, site) {
  const words = args.filter((argument) => typeof argument === 'string');
  const options = args.find((argument) => typeof argument !== 'string');
  const env = { ...site.environment, KUBECONFIG: cluster.kubeconfig };
  const finished = promisify(execFile)(programOf(program), words, { env, maxBuffer: Infinity });
  // A program that fails before it reads its input says why in its own exit.
  finished.child.stdin.on('error', () => {}).end(options?.input);
  return (await finished).stdout;
}

async function send(cluster, method, path, body, contentType) {
  const usualType = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
  const content = body === undefined ? '' : JSON.stringify(body);
  const headers = {
    authorization: `Bearer ${cluster.token}`,
    'content-type': contentType ?? usualType,
    'content-length': Buffer.byteLength(content),
  };
  const options = { method, headers, ca: readFileSync(cluster.caFile), agent: false };
  const request = httpsRequest(cluster.server + path, options).end(content);
  const [response] = await once(request, 'response');
  const answer = await text(response);
  const isJson = response.headers['content-type']?.startsWith('application/json');
  return { status: response.statusCode, body: isJson ? JSON.parse(answer) : answer };
}
