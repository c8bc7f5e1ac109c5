// Compares 10,000 resources with 1,000, in three shapes of graph.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { topoplan } from './contenders.mjs';
import { blueprintOfIds, shapes } from './random-ids.mjs';
import { fewRuns, medians, report } from './timing.mjs';

const works = ['apply', 'plan', 'destroy'];
const [small, large] = [1_000, 10_000];

async function live(folder, count, shape) {
  const samples = [];
  for (let run = 0; run < fewRuns; run++) {
    const project = topoplan(folder, { 'blueprint.yaml': blueprintOfIds(count, shape) });
    samples.push([await project.apply(), await project.plan(), await project.destroy()]);
  }
  return works.map((_, index) => medians(samples.map((it) => it[index])));
}

/** The bytes that replacing one resource appends to the journal. */
async function journalBytes(folder, count) {
  const blueprint = blueprintOfIds(count);
  const project = topoplan(folder, { 'blueprint.yaml': blueprint });
  await project.apply();
  project.write('blueprint.yaml', blueprint.replace('prefix: p7 ', 'prefix: q7 '));
  project.options.env.NODE_OPTIONS = `--import=${import.meta.resolve('./watched-journal.mjs')}`;
  await project.apply();
  return Number(readFileSync(join(project.folder, 'journal-bytes'), 'utf8'));
}

export async function benchGrowth(folder) {
  await topoplan(folder, { 'blueprint.yaml': blueprintOfIds(1) }).apply();
  for (const [name, shape] of Object.entries(shapes)) {
    const [few, many] = [await live(folder, small, shape), await live(folder, large, shape)];
    for (const [index, work] of works.entries()) {
      const ratio = (many[index].seconds / few[index].seconds).toFixed(1);
      const remark = `${ratio} times the ${few[index].seconds.toFixed(2)} s of ${small}`;
      report(`${work}, ${large} random_id, ${name}`, many[index], remark);
    }
  }
  for (const count of [small, large]) {
    const bytes = await journalBytes(folder, count);
    console.log(`  Replacing one of ${count} appends ${bytes} bytes to the journal.`);
  }
}
