import { generateKeyPairSync } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAuthority } from './certificates.mjs';
import { createCluster, programOf, writeKubeconfig } from './cluster.mjs';
import { freePorts, startServer } from './server-process.mjs';

export async function startClusters(count, { controllers = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-clusters-'));
  const [clientPort, peerPort, ...ports] = await freePorts(count + 2);
  const site = {
    folder,
    controllers,
    etcd: `http://127.0.0.1:${clientPort}`,
    authority: createAuthority(folder),
    signingKey: writeSigningKey(folder),
    environment: privateHome(folder),
  };
  const clusters = ports.map((port, index) => createCluster(`c${index + 1}`, port, site));
  const kubeconfig = join(folder, 'kubeconfig');
  writeKubeconfig(kubeconfig, clusters);

  const etcd = await startEtcd(site, `http://127.0.0.1:${peerPort}`);
  const stop = async () => {
    await Promise.all([...clusters, etcd].map((server) => server.stop()));
    rmSync(folder, { recursive: true, force: true });
  };
  const outcomes = await Promise.allSettled(clusters.map((cluster) => cluster.start()));
  const failed = outcomes.find(({ status }) => status === 'rejected');
  if (failed) {
    await stop();
    throw failed.reason;
  }
  const { serving, issueCertificate } = site.authority;
  const environment = { ...site.environment, KUBECONFIG: kubeconfig };
  return { clusters, kubeconfig, environment, serving, issueCertificate, stop };
}

function startEtcd({ folder, etcd }, peer) {
  return startServer({
    program: programOf('etcd'),
    flags: [
      `--data-dir=${join(folder, 'etcd')}`,
      `--listen-client-urls=${etcd}`,
      `--advertise-client-urls=${etcd}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
      '--unsafe-no-fsync',
    ],
    logFile: join(folder, 'etcd.log'),
    isReady: async () => (await fetch(`${etcd}/health`)).ok,
  });
}

function writeSigningKey(folder) {
  const file = join(folder, 'service-accounts.key');
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(file, privateKey.export({ type: 'pkcs1', format: 'pem' }));
  return file;
}

/** kubectl and helm keep their settings and caches under HOME. */
function privateHome(folder) {
  const home = join(folder, 'home');
  mkdirSync(home);
  return { HOME: home, PATH: `${programOf('')}:${process.env.PATH}` };
}
