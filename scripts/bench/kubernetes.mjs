// Times topoplan and kubectl, in turn, on 300 ConfigMaps on each of three real API servers.
import { startClusters } from '../../test/support/clusters/start.mjs';
import { configMapApp, configMapManifests } from './config-maps.mjs';
import { topoplan } from './contenders.mjs';
import { medians, report, runs, time, timesAsFast } from './timing.mjs';

const count = 300;

export async function benchKubernetes(folder) {
  const fleet = await startClusters(3);
  const files = {
    ...configMapApp(
      count,
      fleet.clusters.map(({ name }) => `name: ${name}`),
    ),
    'manifests.yaml': configMapManifests(count),
  };
  const project = topoplan(folder, files, fleet.environment);
  const samples = [];
  try {
    // The first round warms the servers and kubectl's cache, and is not counted.
    for (let run = 0; run <= runs; run++) {
      const [ours, theirs] = [`ours-${run}`, `theirs-${run}`];
      for (const cluster of fleet.clusters) {
        for (const name of [ours, theirs])
          await cluster.request('POST', '/api/v1/namespaces', { metadata: { name } });
      }
      const own = (...words) => project.run(...words, '-d', ours, '-i', `namespace=${ours}`);
      const flags = ['--server-side', '-n', theirs, '-f', 'manifests.yaml'];
      const kubectl = (...words) =>
        time(
          fleet.clusters.map(({ name }) => ['kubectl', ...words, '--context', name, ...flags]),
          project.options,
        );
      samples[run] = {
        apply: await own('apply', '--yes'),
        peerApply: await kubectl('apply', '--validate=false'),
        plan: await own('plan', '--detailed-exitcode'),
        peerPlan: await kubectl('diff'),
      };
    }
  } finally {
    await fleet.stop();
  }
  const of = (name) => medians(samples.slice(1).map((sample) => sample[name]));
  report(`apply, ${count} ConfigMaps on 3 clusters`, of('apply'));
  report('  kubectl apply', of('peerApply'), timesAsFast(of('apply'), of('peerApply')));
  report('plan with no change', of('plan'));
  report('  kubectl diff', of('peerPlan'), timesAsFast(of('plan'), of('peerPlan')));
}
