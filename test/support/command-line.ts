import { execFileSync } from 'node:child_process';
import { createProgram } from '../../src/cli/program.js';
import { leavesOf, pathOf } from '../../src/cli/words.js';

/** The command that a shell's line would run, such as `state list`. It throws if the parser objects. */
export function commandIn(line: string): string | undefined {
  const bare = line.replace(/^source <\((.*)\)/, '$1').replace(/ (?:[|<>]|&&).*/, '');
  const script = `topoplan() { printf '%s\\n' "$@"; }; ${bare}`;
  const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim().split('\n');
  const program = createProgram().exitOverride();
  let found: string | undefined;
  for (const leaf of leavesOf(program))
    leaf.exitOverride().action(() => void (found = pathOf(leaf)));
  program.parse(words, { from: 'user' });
  return found;
}
