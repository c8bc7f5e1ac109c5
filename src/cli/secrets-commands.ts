import type { Command } from 'commander';

/** The commands that keep the values behind `get_secret`. */
export function addSecretsCommands(_program: Command): void {}
