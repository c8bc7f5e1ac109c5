// Runs every suite. Arguments go to vitest, so a path runs only the tests under it.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isolation } from './isolation.mjs';

const root = join(import.meta.dirname, '..');
const run = ([program, ...words]) =>
  spawnSync(program, words, { cwd: root, stdio: 'inherit' }).status === 0;

const filters = process.argv.slice(2);
const vitest = [join(root, 'node_modules', '.bin', 'vitest'), 'run', ...filters];
if (filters.length > 0) vitest.push('--passWithNoTests');

if (!run([process.execPath, join(root, 'scripts', 'programs.mjs')])) process.exit(1);
const results = [
  // Installing the package needs the network.
  run([...vitest, '--project', 'package']),
  run([...isolation, ...vitest, '--project', 'unit', '--project', 'system']),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
