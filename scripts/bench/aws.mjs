// Times a plan with no change of five AWS resources, against a moto for each contender.
import { hcl, yaml } from '../../test/support/aws-stack.mjs';
import { startMoto } from '../../test/support/moto.mjs';
import { peer, topoplan } from './contenders.mjs';
import { medians, report, runs, timesAsFast } from './timing.mjs';

function ours(folder, { settings, environment }) {
  const blueprint = `tosca_definitions_version: cloudify_dsl_1_5
imports:
  - provider:hashicorp/aws: ${JSON.stringify(settings)}
${yaml}`;
  return topoplan(folder, { 'blueprint.yaml': blueprint }, environment);
}

function theirs(name, folder, { settings, environment }) {
  const lines = Object.entries(settings).map(([key, it]) => `${key} = ${JSON.stringify(it)}\n`);
  return peer(name, folder, 'aws', `provider "aws" {\n${lines.join('')}}\n${hcl}`, environment);
}

export async function benchAws(folder) {
  const clouds = await Promise.all([startMoto(), startMoto(), startMoto()]);
  try {
    const contenders = [
      ours(folder, clouds[0]),
      await theirs('tofu', folder, clouds[1]),
      await theirs('terraform', folder, clouds[2]),
    ];
    await Promise.all(contenders.map((it) => it.apply()));
    const samples = contenders.map(() => []);
    for (let run = 0; run < runs; run++) {
      for (const [index, it] of contenders.entries()) samples[index].push(await it.plan());
    }
    const [own, tofu, terraform] = samples.map(medians);
    report('plan with no change, five AWS resources', own);
    report('  tofu', tofu, timesAsFast(own, tofu));
    report('  terraform', terraform, timesAsFast(own, terraform));
  } finally {
    await Promise.all(clouds.map((cloud) => cloud.stop()));
  }
}
