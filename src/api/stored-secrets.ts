import type { Command } from './command.js';
import type { Project } from './project.js';

/** Lets `get_secret` read the store's secrets. None is opened until it is asked for. */
export async function loadSecrets(_command: Command, _project: Project): Promise<void> {}
