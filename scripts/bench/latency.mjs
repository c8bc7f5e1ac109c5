// Applies graphs with each provider call and each sync delayed, against the least that they can take.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pluginDir, topoplan } from './contenders.mjs';
import { blueprintOfIds, shapes } from './random-ids.mjs';
import { report } from './timing.mjs';

const delay = 50;
const parallelism = 10;

const graphs = [
  { name: 'flat', count: 1_000, shape: shapes.flat },
  { name: 'chain', count: 60, shape: shapes.chain },
  { name: 'hub', count: 600, shape: shapes.hub },
  { name: 'ten chains', count: 600, shape: (index) => (index >= 10 ? index - 10 : undefined) },
  { name: 'binary tree', count: 600, shape: (index) => (index > 0 ? (index - 1) >> 1 : undefined) },
];

/** Two calls configure the provider. The new store, its lock, snapshot and history take the rest. */
const fixedTrips = 2 + 17;

/** The trips until all are done, if each starts as soon as its source and a free place allow. */
function scheduled(count, sourceOf, tripsOf, after) {
  const places = Array.from({ length: parallelism }, () => 0);
  const ends = [];
  for (let index = 0; index < count; index++) {
    const ready = ends[sourceOf(index)] ?? 0;
    const end = Math.max(ready, places.sort((a, b) => a - b)[0]) + tripsOf(index);
    places[0] = end;
    ends.push(end + after);
  }
  return Math.max(...ends);
}

/**
 * What it would take if only the delays took time. A plan makes two calls for a resource: validate
 * and plan. Its step makes both again if an input was unknown, writes the intent, and calls apply,
 * all in one place. Only its dependents wait for the write of the result.
 */
function leastSeconds(count, sourceOf) {
  const planning = scheduled(count, sourceOf, () => 2, 0);
  const applying = scheduled(
    count,
    sourceOf,
    (index) => (sourceOf(index) === undefined ? 2 : 4),
    1,
  );
  return ((fixedTrips + planning + applying) * delay) / 1000;
}

/** A folder of plugins in which the random provider is behind `slow-provider.mjs`. */
function slowPlugins(folder) {
  const path = readdirSync(pluginDir, { recursive: true }).find((name) =>
    name.includes('terraform-provider-random'),
  );
  const wrapper = join(folder, 'plugins', path);
  const words = [
    process.execPath,
    join(import.meta.dirname, 'slow-provider.mjs'),
    join(pluginDir, path),
  ];
  mkdirSync(dirname(wrapper), { recursive: true });
  writeFileSync(wrapper, `#!/bin/sh\nexec '${words.join("' '")}'\n`, { mode: 0o755 });
  return join(folder, 'plugins');
}

export async function benchLatency(folder) {
  const environment = {
    BENCH_DELAY: String(delay),
    NODE_OPTIONS: `--import=${import.meta.resolve('./slow-disk.mjs')}`,
    TOPOPLAN_PLUGIN_DIR: slowPlugins(folder),
  };
  await topoplan(folder, { 'blueprint.yaml': blueprintOfIds(1) }, environment).apply();
  for (const { name, count, shape } of graphs) {
    const files = { 'blueprint.yaml': blueprintOfIds(count, shape) };
    const { seconds } = await topoplan(folder, files, environment).apply();
    const least = leastSeconds(count, shape);
    const remark = `${(100 * (seconds / least - 1)).toFixed(0)}% over ${least.toFixed(1)} s`;
    report(`apply with ${delay} ms of latency, ${name} of ${count}, once`, { seconds }, remark);
  }
}
