// Installs the dependencies if they are missing or out of date, and builds. It needs only Node.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts'], { cwd: root, stdio: 'inherit' });
}
await import('./build.mjs');
