// Times whole commands and prints medians.
import { cpus } from 'node:os';
import { benchAws } from './aws.mjs';
import { benchCtx } from './ctx.mjs';
import { benchFleet } from './fleet.mjs';
import { benchGrowth } from './growth.mjs';
import { benchKubernetes } from './kubernetes.mjs';
import { benchLatency } from './latency.mjs';
import { benchPlacement } from './placement.mjs';
import { benchPolicy } from './policy.mjs';
import { benchResources } from './resources.mjs';
import { benchScripts } from './scripts.mjs';
import { benchStart } from './start.mjs';
import { benchStores } from './stores.mjs';
import { inScratchFolder, runs } from './timing.mjs';
import { benchValidate } from './validate.mjs';

const benchmarks = new Map([
  ['resources', benchResources],
  ['aws', benchAws],
  ['scripts', benchScripts],
  ['start', benchStart],
  ['growth', benchGrowth],
  ['latency', benchLatency],
  ['fleet', benchFleet],
  ['kubernetes', benchKubernetes],
  ['placement', benchPlacement],
  ['validate', benchValidate],
  ['policy', benchPolicy],
  ['stores', benchStores],
  ['ctx', benchCtx],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...benchmarks.keys()];
if (!names.every((name) => benchmarks.has(name))) {
  console.error(`The benchmarks are ${[...benchmarks.keys()].join(', ')}.`);
  process.exit(1);
}
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, median of ${runs}`);
for (const name of names) {
  console.log(`\n${name}`);
  await inScratchFolder(benchmarks.get(name));
}
