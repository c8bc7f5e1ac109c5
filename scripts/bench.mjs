// Times `topoplan validate` on generated blueprints, as whole commands, and prints medians.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

const command = join(import.meta.dirname, '..', 'dist', 'topoplan.js');
const folder = mkdtempSync(join(tmpdir(), 'topoplan-bench-'));
const runs = 7;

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

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function measure(words) {
  const reporter = join(folder, 'peak.cjs');
  const samples = Array.from({ length: runs }, () => {
    const start = performance.now();
    const result = spawnSync(process.execPath, ['--require', reporter, ...words], {
      cwd: folder,
      encoding: 'utf8',
    });
    if (result.status !== 0) throw new Error(result.stderr);
    return { seconds: (performance.now() - start) / 1000, megabytes: Number(result.stderr) / 1024 };
  });
  return {
    seconds: median(samples.map((it) => it.seconds)),
    megabytes: median(samples.map((it) => it.megabytes)),
  };
}

function report(label, { seconds, megabytes }) {
  console.log(
    `${label.padEnd(26)}${seconds.toFixed(2).padStart(6)} s${megabytes.toFixed(0).padStart(6)} MB`,
  );
}

try {
  writeFileSync(join(folder, 'create.sh'), 'true\n');
  writeFileSync(
    join(folder, 'peak.cjs'),
    "process.on('exit', () => console.error('%s', process.resourceUsage().maxRSS));\n",
  );
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, median of ${runs}`);
  report('node -e 0', measure(['-e', '0']));
  const [small, large] = [1_000, 10_000].map((count) => {
    writeFileSync(join(folder, 'blueprint.yaml'), blueprint(count));
    const result = measure([command, 'validate']);
    report(`validate, ${count} nodes`, result);
    return result;
  });
  const growth = (measured) => (large[measured] / small[measured]).toFixed(1);
  console.log(
    `Ten times the nodes: ${growth('seconds')} times the time, ${growth('megabytes')} times the memory`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
