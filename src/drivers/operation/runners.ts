import { failure } from '../../model/diagnostic.js';
import type { Runner } from './runner.js';
import { scriptRunner } from './script/runner.js';

/** By `Task.runner`. */
const loaders = new Map<string, () => Promise<Runner>>([
  ['script', async () => scriptRunner],
  ['host-script', async () => (await import('./ssh/host-runner.js')).hostScriptRunner],
  ['fabric-script', async () => (await import('./ssh/fabric-runners.js')).fabricScriptRunner],
  ['fabric-commands', async () => (await import('./ssh/fabric-runners.js')).fabricCommandsRunner],
  ['ansible', async () => (await import('./ansible/runners.js')).playbookRunner],
  ['ansible-facts', async () => (await import('./ansible/runners.js')).factsRunner],
  ['ansible-add-host', async () => (await import('./ansible/runners.js')).addHostRunner],
  ['ansible-remove-host', async () => (await import('./ansible/runners.js')).removeHostRunner],
  ['ansible-install', async () => (await import('./ansible/runners.js')).installRunner],
  ['rest', async () => (await import('./rest/runner.js')).restRunner],
  ['ftp', async () => (await import('./ftp/runner.js')).ftpRunner],
  ['terminal', async () => (await import('./terminal/runner.js')).terminalRunner],
  [
    'container-files',
    async () => (await import('./container-files/runner.js')).containerFilesRunner,
  ],
]);

export async function runnerOf(name: string): Promise<Runner> {
  const load = loaders.get(name);
  if (load) return load();
  throw failure('newer-state', `A newer topoplan recorded a task of the kind "${name}".`, {
    hint: 'Upgrade topoplan.',
  });
}
