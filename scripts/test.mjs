// Runs the suites. Arguments go to vitest, so a path runs only the tests under it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { isolation } from './isolation.mjs';

const root = join(import.meta.dirname, '..');
async function run([program, ...words]) {
  const [code] = await once(spawn(program, words, { cwd: root, stdio: 'inherit' }), 'close');
  return code === 0;
}

const filters = process.argv.slice(2);
const vitest = [join(root, 'node_modules', '.bin', 'vitest'), 'run', ...filters];
if (filters.length > 0) vitest.push('--passWithNoTests');

const runIsolated = async () =>
  (await run([process.execPath, join(root, 'scripts', 'programs.mjs')])) &&
  run([...isolation, ...vitest, '--project', 'unit', '--project', 'system']);
const results = await Promise.all([
  // Installing the package needs the network, and mostly waits for it.
  run([...vitest, '--project', 'package', '--reporter', 'tap-flat']),
  runIsolated(),
]);
process.exitCode = results.every(Boolean) ? 0 : 1;
