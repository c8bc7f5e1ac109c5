// Runs the benchmarks. Arguments name some of them; the default is all.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isolation } from './isolation.mjs';

const run = ([program, ...words]) => spawnSync(program, words, { stdio: 'inherit' }).status ?? 1;
const script = (path) => [process.execPath, join(import.meta.dirname, path)];

process.exitCode =
  run([...script('programs.mjs'), '--peers']) ||
  run([...isolation, ...script('bench/main.mjs'), ...process.argv.slice(2)]);
