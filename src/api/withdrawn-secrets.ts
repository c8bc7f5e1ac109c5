import type { State } from '../model/state.js';
import { utilityDriver } from '../model/utility.js';
import type { Command } from './command.js';

/** Refuses a blueprint that reads a secret which applying it would remove. */
export async function requireSecretsKept(command: Command, { resources }: State): Promise<void> {
  const { secretStore, secretsRead, drivers } = command;
  if (!secretStore || secretsRead.size === 0 || !drivers.has(utilityDriver)) return;
  const { secretsStillRead } = await import('../drivers/utility/still-read.js');
  command.check(await secretsStillRead(resources, (name) => secretsRead.has(name), secretStore));
}
