// Plans and applies 20 ConfigMaps on each entry of a fleet that is spread over three real API servers.
import { readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { writeKubeconfig } from '../../test/support/clusters/cluster.mjs';
import { startClusters } from '../../test/support/clusters/start.mjs';
import { configMapApp } from './config-maps.mjs';
import { command, topoplan } from './contenders.mjs';
import { report, time } from './timing.mjs';

const objects = 20;
const sizes = (process.env.TOPOPLAN_BENCH_FLEET ?? '100,500').split(',').map(Number);

function socketsOf(pid) {
  const folder = `/proc/${pid}/fd`;
  return readdirSync(folder).filter((it) => readlinkSync(join(folder, it)).startsWith('socket:'));
}

async function measure(folder, fleet, size) {
  // Each entry has a context of its own, and so a connection of its own.
  const entries = Array.from({ length: size }, (_, index) => ({
    ...fleet.clusters[index % fleet.clusters.length],
    name: `edge-${size}-${index}`,
  }));
  for (const { name, request } of entries) {
    await request('POST', '/api/v1/namespaces', { metadata: { name } });
  }
  const kubeconfig = join(folder, `kubeconfig-${size}`);
  writeKubeconfig(kubeconfig, entries);
  const clusters = entries.map(({ name }) => `name: ${name}, inputs: { namespace: ${name} }`);
  const project = topoplan(folder, configMapApp(objects, clusters), { KUBECONFIG: kubeconfig });

  for (const [label, ...words] of [
    ['plan from empty', 'plan'],
    ['apply from empty', 'apply', '--yes'],
    ['plan with no change', 'plan', '--detailed-exitcode'],
  ]) {
    let [most, looks] = [0, 0];
    const watch = (pid) => {
      if (looks++ % 10 === 0) most = Math.max(most, socketsOf(pid).length);
    };
    const figures = await time([[process.execPath, command, ...words]], {
      ...project.options,
      watch,
    });
    report(`${label}, ${objects} objects on ${size} entries, once`, figures, `${most} sockets`);
  }
}

export async function benchFleet(folder) {
  const fleet = await startClusters(3);
  try {
    for (const size of sizes) await measure(folder, fleet, size);
  } finally {
    await fleet.stop();
  }
}
