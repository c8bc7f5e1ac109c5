import { InvalidArgumentError, Option, type Command } from 'commander';

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser<string[]>(
    (value, earlier: string[] | undefined) => [...(earlier ?? []), value],
  );
}

export function withSelection(command: Command): Command {
  return command
    .addOption(repeatable('-i, --inputs <inputs>', 'a file, a folder or "a=1;b=2"; later wins'))
    .addOption(repeatable('--target <address>', 'only this address or node, and what it needs'))
    .addOption(
      repeatable('--exclude <address>', 'leave out this address or node, and what needs it'),
    )
    .option('--parallelism <count>', 'how many resources at a time (default: 10)', parseCount)
    .option('--show-sensitive', 'print sensitive values');
}

export function withRefresh(command: Command): Command {
  return command.option('--no-refresh', 'trust state, and do not read resources first');
}

export function withReplace(command: Command): Command {
  return command.addOption(repeatable('--replace <address>', 'replace this address or node'));
}

export function withLockTimeout(command: Command): Command {
  return command.option(
    '--lock-timeout <time>',
    'wait this long for the lock: 30s, 5m',
    parseSeconds,
  );
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

const secondsIn = new Map([
  ['ms', 0.001],
  ['', 1],
  ['s', 1],
  ['m', 60],
  ['h', 3600],
]);

function parseSeconds(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([a-z]*)$/.exec(text) ?? [];
  const seconds = Number(amount) * (secondsIn.get(unit) ?? Number.NaN);
  if (Number.isNaN(seconds)) throw new InvalidArgumentError('Give a time such as 30s, 5m or 1h.');
  return seconds;
}
