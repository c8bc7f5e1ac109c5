// Installs 100 nodes with a trivial script each, with topoplan and with Cloudify's local runner.
import { topoplan, workplace } from './contenders.mjs';
import { fewRuns, medians, report, runs, timesAsFast } from './timing.mjs';

const count = 100;

/** Cloudify's own types file is not part of its runner, so this declares the little that is needed. */
const cloudifyTypes = `plugins:
  script: { executor: central_deployment_agent, install: false }
  default_workflows: { executor: central_deployment_agent, install: false }
workflows:
  install: default_workflows.cloudify.plugins.workflows.install
node_types:
  cloudify.nodes.Root:
    interfaces:
      cloudify.interfaces.lifecycle:
        { precreate: {}, create: {}, configure: {}, start: {}, poststart: {} }
`;

function filesWith(types) {
  const nodes = Array.from(
    { length: count },
    (_, index) => `  node-${index}:
    type: cloudify.nodes.Root
    interfaces: { cloudify.interfaces.lifecycle: { create: create.sh } }
`,
  );
  return {
    'create.sh': '#!/bin/sh\ntrue\n',
    'blueprint.yaml': `tosca_definitions_version: cloudify_dsl_1_5\n${types}node_templates:\n${nodes.join('')}`,
  };
}

const install = (threads) => `from cloudify.workflows import local
local.init_env('blueprint.yaml').execute('install', task_thread_pool_size=${threads})`;

export async function benchScripts(folder) {
  const samples = [];
  for (let run = 0; run < runs; run++) {
    samples.push(
      await topoplan(folder, filesWith('imports: [cloudify/types/types.yaml]\n')).apply(),
    );
  }
  const own = medians(samples);
  report(`install, ${count} nodes with a script each`, own);

  const python = process.env.TOPOPLAN_BENCH_CLOUDIFY;
  if (!python) {
    console.log('  To compare, set TOPOPLAN_BENCH_CLOUDIFY to a Python that has cloudify-common.');
    return;
  }
  for (const threads of [1, 10]) {
    const theirs = [];
    for (let run = 0; run < fewRuns; run++) {
      const place = workplace(folder, filesWith(cloudifyTypes), [python]);
      theirs.push(await place.run('-c', install(threads)));
    }
    const label = `  Cloudify's local runner, ${threads === 1 ? 'one thread' : `${threads} threads`}`;
    report(label, medians(theirs), timesAsFast(own, medians(theirs)));
  }
}
