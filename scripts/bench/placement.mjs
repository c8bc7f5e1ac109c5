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

/** A term for each provider. */
function labelled(label) {
  return Array.from(
    { length: providers },
    (_, index) => `{ provider-name: provider-${index}, cluster-label-name: ${label} }`,
  );
}

/** A region of every provider, which is 500 clusters, and one choice out of 1,000. */
function regional(index) {
  const [required, ...candidates] = [0, 1, 2].map((step) =>
    labelled(`region-${(index + step) % 10}`),
  );
  return [...required, `anyOf: [${candidates.flat().join(', ')}]`];
}

const everywhere = () => labelled('edge');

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
    const shapes = { 'each on 501': regional, 'each on all': everywhere };
    for (const [label, termsOf] of Object.entries(shapes)) {
      writeFileSync(join(folder, 'placement.yaml'), intents(termsOf));
      const seconds = medianSeconds(commandPath, folder).toFixed(2);
      console.log(`place, ${apps} apps, ${clusters} clusters, ${label}${seconds.padStart(6)} s`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
