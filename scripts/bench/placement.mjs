// Times `topoplan place` for 100 apps on 5,000 clusters, as a whole command.
import { topoplan } from './contenders.mjs';
import { medians, report, runs } from './timing.mjs';

const [apps, clusters, providers] = [100, 5_000, 5];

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

export async function benchPlacement(folder) {
  const fleet = Array.from({ length: clusters }, (_, index) => cluster(index));
  const project = topoplan(folder, { 'fleet.yaml': `clusters:\n${fleet.join('')}` });
  const words = ['place', '--json', '--fleet', 'fleet.yaml', '--placement', 'placement.yaml'];
  const shapes = { 'each on 501': regional, 'each on all': everywhere };
  for (const [label, termsOf] of Object.entries(shapes)) {
    project.write('placement.yaml', intents(termsOf));
    const samples = [];
    for (let run = 0; run < runs; run++) samples.push(await project.run(...words));
    report(`place, ${apps} apps, ${clusters} clusters, ${label}`, medians(samples));
  }
}
