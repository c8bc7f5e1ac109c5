// Times `topoplan validate` on generated blueprints.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, report, runs, time } from './timing.mjs';

/** A node with properties, two functions, an operation and a relationship to an earlier node. */
function node(index) {
  const relationships = `    relationships:
      - type: cloudify.relationships.depends_on
        target: node${index >> 1}
`;
  return `  node${index}:
    type: Service
    properties:
      port: ${1024 + index}
      name: { concat: [{ get_input: prefix }, -${index}] }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: create.sh
${index > 0 ? relationships : ''}`;
}

function blueprint(count) {
  return `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml]
inputs:
  prefix: { type: string, default: app }
node_types:
  Service:
    derived_from: cloudify.nodes.Root
    properties:
      port: { type: integer }
      name: { type: string }
node_templates:
${Array.from({ length: count }, (_, index) => node(index)).join('')}`;
}

async function measure(label, words, folder) {
  const samples = [];
  for (let run = 0; run < runs; run++) {
    samples.push(
      await time([[process.execPath, '--require', './peak.cjs', ...words]], { cwd: folder }),
    );
  }
  const seconds = median(samples.map((it) => it.seconds));
  const megabytes = median(samples.map((it) => Number(it.stderr) / 1024));
  report(label, seconds, `${megabytes.toFixed(0)} MB`);
  return { seconds, megabytes };
}

export async function benchValidate(command, folder) {
  writeFileSync(join(folder, 'create.sh'), 'true\n');
  writeFileSync(
    join(folder, 'peak.cjs'),
    "process.on('exit', () => console.error('%s', process.resourceUsage().maxRSS));\n",
  );
  const validate = (count) => {
    writeFileSync(join(folder, 'blueprint.yaml'), blueprint(count));
    return measure(`validate, ${count} nodes`, [command, 'validate'], folder);
  };
  await measure('node -e 0', ['-e', '0'], folder);
  const [small, large] = [await validate(1_000), await validate(10_000)];
  const growth = (measured) => (large[measured] / small[measured]).toFixed(1);
  console.log(
    `Ten times the nodes: ${growth('seconds')} times the time, ${growth('megabytes')} times the memory`,
  );
}
