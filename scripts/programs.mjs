// Installs the real programs that the system tests drive, into a cache outside the checkout.
// With --peers it adds those that the benchmarks compare with.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cacheDirectory, packages, peers, pinsOf, prefixOf } from './program-cache.mjs';

function findInstaller() {
  return ['micromamba', 'mamba', 'conda'].find(
    (command) => spawnSync(command, ['--version'], { stdio: 'ignore' }).status === 0,
  );
}

/**
 * A conda prefix cannot be moved, so it is built under a name of its own and published by a link.
 * An interrupted install is therefore never taken for a whole one, and two may run at once.
 */
function install(installer, name) {
  const prefix = prefixOf(name);
  const attempt = `${prefix}.${randomBytes(3).toString('hex')}`;
  console.error(`Installing ${pinsOf(name).join(' ')} into ${cacheDirectory}`);
  mkdirSync(cacheDirectory, { recursive: true });
  const flags = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  const { status } = spawnSync(
    installer,
    ['create', ...flags, '--prefix', attempt, ...pinsOf(name)],
    { stdio: ['ignore', 'ignore', 'inherit'] },
  );
  if (status !== 0) {
    rmSync(attempt, { recursive: true, force: true });
    throw new Error(`${installer} failed`);
  }
  symlinkSync(basename(attempt), `${attempt}.link`);
  renameSync(`${attempt}.link`, prefix);
}

const wanted = process.argv.includes('--peers') ? { ...packages, ...peers } : packages;
const missing = Object.keys(wanted).filter((name) => !existsSync(prefixOf(name)));
const installer = missing.length > 0 ? findInstaller() : undefined;

for (const name of missing) {
  try {
    if (!installer) throw new Error('none of micromamba, mamba and conda is on PATH');
    install(installer, name);
  } catch (thrown) {
    console.error(`Could not install ${pinsOf(name).join(' ')}: ${thrown.message}.`);
    if (process.env.CI === 'true') process.exitCode = 1;
    else console.error('The suites that need these programs will be skipped.');
  }
}

// Pulumi cannot run beside this project's TypeScript, so the tests' policy pack has its own packages.
const pack = join(import.meta.dirname, '..', 'test', 'fixtures', 'policy-pack');
if (!existsSync(join(pack, 'node_modules', '.package-lock.json'))) {
  const { status } = spawnSync('npm', ['ci', '--ignore-scripts'], { cwd: pack, stdio: 'inherit' });
  if (status !== 0 && process.env.CI === 'true') process.exitCode = 1;
}
