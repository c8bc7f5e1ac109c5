// Times one `ctx` call of a shell script, against the start of a Node that does nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { topoplan } from './contenders.mjs';
import { median, runs } from './timing.mjs';

const calls = {
  read: ['ctx node id >/dev/null', 200],
  write: ['ctx instance runtime_properties count "$n"', 200],
  node: ['"$node" -e 0', 20],
};

const blueprint = `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml]
node_templates:
  caller:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: calls.sh, inputs: { node: ${JSON.stringify(process.execPath)} } }
`;

/** All are timed in the same loop of the same script. Only GNU's `date` tells nanoseconds. */
function loop([name, [call, count]]) {
  return `start=$(date +%s%N)
n=0
while [ $n -lt ${count} ]; do ${call}; n=$((n + 1)); done
echo $(( ($(date +%s%N) - start) / ${count} )) >>${name}.times
`;
}

export async function benchCtx(folder) {
  const round = Object.entries(calls).map(loop).join('');
  const files = { 'blueprint.yaml': blueprint, 'calls.sh': `set -e\n${round.repeat(runs)}` };
  const project = topoplan(folder, files);
  await project.apply();

  const milliseconds = (name) => {
    const lines = readFileSync(join(project.folder, `${name}.times`), 'utf8')
      .trim()
      .split('\n');
    return median(lines.map(Number)) / 1e6;
  };
  const baseline = milliseconds('node');
  for (const name of ['read', 'write']) {
    const cost = milliseconds(name);
    const share = `${(cost / baseline).toFixed(2)} of node -e 0 (${baseline.toFixed(1)} ms); the limit is 0.20`;
    console.log(
      `  ${`ctx, one ${name} from a shell`.padEnd(52)}${cost.toFixed(2).padStart(7)} ms ${share}`,
    );
  }
}
