import type { Command, Option } from 'commander';

/** Where a command line has got to. */
export interface Position {
  readonly command: Command;
  /** The words after the command that are neither flags nor their values. */
  readonly operands: readonly string[];
  /** The words that start with a dash and are no flag's value. */
  readonly flags: readonly string[];
  /** The flag whose value comes next. */
  readonly awaiting: Option | undefined;
}

/** Its own, and those of the commands above it. */
export function optionsOf(command: Command): Option[] {
  return [...command.options, ...(command.parent ? optionsOf(command.parent) : [])];
}

/** Such as `state list`. Empty for the program. */
export function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}`.trim() : '';
}

/** The commands under one, at any depth, that do something themselves. */
export function leavesOf(command: Command): Command[] {
  return command.commands.flatMap((it) => (it.commands.length > 0 ? leavesOf(it) : it));
}

/** Reads words that may be unfinished or wrong, which the parser would refuse. */
export function positionAfter(program: Command, words: readonly string[]): Position {
  let command = program;
  let awaiting: Option | undefined;
  const [operands, flags]: [string[], string[]] = [[], []];
  for (const [index, word] of words.entries()) {
    // Bash makes a word of the sign in `--format=json`.
    if (awaiting) awaiting = word === '=' ? awaiting : undefined;
    else if (word === '--') {
      operands.push(...words.slice(index));
      break;
    } else if (/^-./.test(word)) {
      flags.push(word);
      awaiting = optionsOf(command).find((it) => it.required && [it.long, it.short].includes(word));
    } else {
      const inner = command.commands.find((it) => [it.name(), ...it.aliases()].includes(word));
      if (inner && operands.length === 0) command = inner;
      else operands.push(word);
    }
  }
  return { command, operands, flags, awaiting };
}
