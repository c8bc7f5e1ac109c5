import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Lends a temporary folder that only this user can enter. It is removed afterwards: by a watchdog,
 * should this process be killed.
 */
export async function withPrivateFolder<T>(
  purpose: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), `topoplan-${purpose}-`));
  const script = 'read -r _; command -p rm -rf -- "$1"';
  const watchdog = spawn('/bin/sh', ['-c', script, 'sh', folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => {});
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
    watchdog.kill('SIGKILL');
  }
}
