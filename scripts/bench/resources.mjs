// Takes 1,000 random_id through their life with topoplan, OpenTofu and Terraform in turn.
import { peer, topoplan } from './contenders.mjs';
import { blueprintOfIds, hclOfIds } from './random-ids.mjs';
import { fewRuns, medians, report, runs, timesAsFast } from './timing.mjs';

const count = 1_000;
const works = { apply: 'apply from empty', plan: 'plan with no change', destroy: 'destroy' };

export async function benchResources(folder) {
  const contenders = {
    topoplan: async () => topoplan(folder, { 'blueprint.yaml': blueprintOfIds(count) }),
    tofu: () => peer('tofu', folder, 'random', hclOfIds(count)),
    terraform: () => peer('terraform', folder, 'random', hclOfIds(count)),
  };
  // As their init does for the peers, this reads the provider's binary once.
  await topoplan(folder, { 'blueprint.yaml': blueprintOfIds(1) }).apply();
  const samples = [];
  for (let run = 0; run < runs; run++) {
    for (const [name, create] of Object.entries(contenders)) {
      if (name === 'terraform' && run >= fewRuns) continue;
      const contender = await create();
      for (const work of Object.keys(works)) {
        samples.push({ name, work, figures: await contender[work]() });
      }
    }
  }
  for (const [work, label] of Object.entries(works)) {
    const of = (name) =>
      medians(samples.filter((it) => it.name === name && it.work === work).map((it) => it.figures));
    report(`${label}, ${count} random_id`, of('topoplan'));
    for (const name of ['tofu', 'terraform']) {
      report(`  ${name}`, of(name), timesAsFast(of('topoplan'), of(name)));
    }
  }
}
