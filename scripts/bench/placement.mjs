// Times `topoplan place` for 100 apps on 5,000 clusters, as a whole command.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [apps, clusters, providers, runs] = [100, 5_000, 5, 7];

function cluster(index) {
  const group = Math.floor(index / providers);
  return `  - provider: provider-${index % providers}
    name: edge-${index}
    labels: [edge, region-${group % 10}, site-${group % 100}]
    inputs: { replicas: ${1 + (index % 3)} }
`;
}

const term = (provider, label) =>
  `{ provider-name: provider-${provider % providers}, cluster-label-name: ${label} }`;

/** A region of every provider, which is 500 clusters, and one choice out of 1,000. */
function regional(index) {
  const regions = Array.from({ length: providers }, (_, at) => term(at, `region-${index % 10}`));
  const sites = Array.from({ length: providers }, (_, at) =>
    term(at, `region-${(index + 1) % 10}`),
  );
  const spares = Array.from({ length: providers }, (_, at) =>
    term(at, `region-${(index + 2) % 10}`),
  );
  return [...regions, `anyOf: [${[...sites, ...spares].join(', ')}]`];
}

const everywhere = () => Array.from({ length: providers }, (_, at) => term(at, 'edge'));

function intents(termsOf) {
  return Array.from({ length: apps }, (_, index) => {
    const terms = termsOf(index).map((it) => `    - ${it}\n`);
    return `---\nspec:\n  app-name: app-${index}\n  allOf:\n${terms.join('')}`;
  }).join('');
}

function medianSeconds(commandPath, folder) {
  const words = ['place', '--json', '--fleet', 'fleet.yaml', '--placement', 'placement.yaml'];
  const samples = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [commandPath, ...words], {
      cwd: folder,
      maxBuffer: Infinity,
    });
    if (status !== 0) throw new Error(String(stderr));
    return (performance.now() - start) / 1000;
  });
  return samples.toSorted((a, b) => a - b)[runs >> 1];
}

export async function benchPlacement(commandPath) {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-bench-'));
  try {
    const fleet = Array.from({ length: clusters }, (_, index) => cluster(index));
    writeFileSync(join(folder, 'fleet.yaml'), `clusters:\n${fleet.join('')}`);
    for (const [label, termsOf] of [
      ['each on 501', regional],
      ['each on all', everywhere],
    ]) {
      writeFileSync(join(folder, 'placement.yaml'), intents(termsOf));
      const seconds = medianSeconds(commandPath, folder).toFixed(2);
      console.log(`place, ${apps} apps, ${clusters} clusters, ${label}${seconds.padStart(6)} s`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
