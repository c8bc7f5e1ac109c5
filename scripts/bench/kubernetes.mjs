// Times topoplan and kubectl, in turn, on 300 ConfigMaps on each of three real API servers.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startClusters } from '../../test/support/clusters/start.mjs';
import { median, report, runs, time } from './timing.mjs';

const names = Array.from({ length: 300 }, (_, index) => `settings-${index}`);
const dataOf = (name) => `{ name: ${name}, mode: fast, greeting: Hello from the benchmark }`;

const manifests = names.map(
  (name) => `---
apiVersion: v1
kind: ConfigMap
metadata: { name: ${name} }
data: ${dataOf(name)}
`,
);

const nodes = names.map(
  (name) => `  ${name}:
    type: cloudify.nodes.kubernetes.resources.ConfigMap
    properties:
      options: { namespace: { get_input: namespace } }
      definition:
        metadata: { name: ${name} }
        data: ${dataOf(name)}
`,
);

const files = {
  'manifests.yaml': manifests.join(''),
  'blueprint.yaml': `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml, plugin:cloudify-kubernetes-plugin]
inputs: { namespace: { type: string } }
groups: { app: { members: [${names.join(', ')}] } }
node_templates:
${nodes.join('')}`,
  'fleet.yaml': `clusters:\n${[1, 2, 3].map((n) => `  - { provider: p, name: c${n}, labels: [all] }\n`).join('')}`,
  'placement.yaml':
    'spec: { app-name: app, allOf: [{ provider-name: p, cluster-label-name: all }] }',
  'topoplan.yaml': 'fleet: fleet.yaml\nplacement: placement.yaml\n',
};

export async function benchKubernetes(command, folder) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const fleet = await startClusters(3);
  const seconds = async (commands) =>
    (await time(commands, { cwd: folder, env: fleet.environment })).seconds;
  const samples = [];
  try {
    // The first round warms the servers and kubectl's cache, and is not counted.
    for (let run = 0; run <= runs; run++) {
      const [ours, theirs] = [`ours-${run}`, `theirs-${run}`];
      for (const cluster of fleet.clusters) {
        for (const name of [ours, theirs])
          await cluster.request('POST', '/api/v1/namespaces', { metadata: { name } });
      }
      const topoplan = (...words) =>
        seconds([[process.execPath, command, ...words, '-d', ours, '-i', `namespace=${ours}`]]);
      const kubectl = (...words) =>
        seconds(
          fleet.clusters.map(({ name }) => [
            'kubectl',
            ...words,
            '--server-side',
            '--context',
            name,
            '-n',
            theirs,
            '-f',
            'manifests.yaml',
          ]),
        );
      samples[run] = {
        apply: await topoplan('apply', '--yes'),
        peerApply: await kubectl('apply', '--validate=false'),
        plan: await topoplan('plan', '--detailed-exitcode'),
        peerPlan: await kubectl('diff'),
      };
    }
  } finally {
    await fleet.stop();
  }
  const of = (name) => median(samples.slice(1).map((sample) => sample[name]));
  const ratio = (peer, own) => `${(of(peer) / of(own)).toFixed(2)} times as fast`;
  report('kubectl apply, 300 ConfigMaps on 3 clusters', of('peerApply'));
  report('apply', of('apply'), ratio('peerApply', 'apply'));
  report('kubectl diff, no change', of('peerPlan'));
  report('plan', of('plan'), ratio('peerPlan', 'plan'));
}
