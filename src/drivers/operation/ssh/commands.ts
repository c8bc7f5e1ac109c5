import { mapOf } from '../../../model/value.js';
import type { Job } from '../runner.js';

/**
 * A script that runs each command in a new shell of the user's own kind, as `ssh` would. They reach
 * it as variables, since they may hold secrets.
 */
export function commandsScript(
  commands: readonly string[],
  goesOn: boolean,
): Pick<Job, 'text' | 'inputs'> {
  const inputs = mapOf(commands.map((command, index) => [`topoplan_command_${index}`, command]));
  const lines = Object.keys(inputs).flatMap((name) => [
    `printf '$ %s\\n' "$${name}"`,
    `"$shell" -c 'eval "$${name}"' || ${goesOn ? 'status=$?' : 'exit'}`,
  ]);
  const start = ['#!/bin/sh', 'shell=${SHELL:-/bin/sh} status=0'];
  const anyShell = 'case $shell in */nologin | */false) shell=/bin/sh ;; esac';
  return { text: [...start, anyShell, ...lines, 'exit $status'].join('\n'), inputs };
}
