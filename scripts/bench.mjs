// Times whole commands and prints medians. Arguments name the benchmarks to run; the default is all.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { benchCtx } from './bench/ctx.mjs';
import { benchKubernetes } from './bench/kubernetes.mjs';
import { benchPlacement } from './bench/placement.mjs';
import { benchPolicy } from './bench/policy.mjs';
import { benchStores } from './bench/stores.mjs';
import { inScratchFolder, runs } from './bench/timing.mjs';
import { benchValidate } from './bench/validate.mjs';

const command = join(import.meta.dirname, '..', 'dist', 'topoplan.js');
const benchmarks = new Map([
  ['validate', benchValidate],
  ['placement', benchPlacement],
  ['kubernetes', benchKubernetes],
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
for (const name of names) await inScratchFolder((folder) => benchmarks.get(name)(command, folder));
