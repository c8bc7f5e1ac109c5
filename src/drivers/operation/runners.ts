import { failure } from '../../model/diagnostic.js';
import type { Runner } from './runner.js';
import { scriptRunner } from './script/runner.js';

/** By `Task.runner`. */
const loaders = new Map<string, () => Promise<Runner>>([['script', async () => scriptRunner]]);

export async function runnerOf(name: string): Promise<Runner> {
  const load = loaders.get(name);
  if (load) return load();
  throw failure('newer-state', `A newer topoplan recorded a task of the kind "${name}".`, {
    hint: 'Upgrade topoplan.',
  });
}
