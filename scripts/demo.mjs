// Takes the web server example through its whole life, with its state in a temporary folder.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const state = mkdtempSync(join(tmpdir(), 'topoplan-demo-'));

function topoplan(words, stdout = 'inherit') {
  console.log(`\n$ topoplan ${words.join(' ')}`);
  return execFileSync(process.execPath, [join(root, 'dist', 'topoplan.cjs'), ...words], {
    cwd: join(root, 'examples', 'web-server'),
    env: { ...process.env, TOPOPLAN_STATE: state },
    stdio: ['ignore', stdout, 'inherit'],
    encoding: 'utf8',
  });
}

try {
  const plan = join(state, 'example.plan');
  topoplan(['plan', '--out', plan]);
  topoplan(['apply', plan]);
  const url = topoplan(['output', 'url'], 'pipe').trim();
  const response = await fetch(url);
  console.log(`${url}\n\nGET ${url} -> ${response.status} ${(await response.text()).trim()}`);
  topoplan(['plan', '--detailed-exitcode']);
} finally {
  topoplan(['destroy', '--yes']);
  rmSync(state, { recursive: true });
}
