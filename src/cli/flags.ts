import { InvalidArgumentError, Option, type Command } from 'commander';
import { secondsOf } from '../model/duration.js';

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser<string[]>(
    (value, earlier: string[] | undefined) => [...(earlier ?? []), value],
  );
}

export function withPlacement(command: Command): Command {
  return command
    .addOption(repeatable('--fleet <file>', "clusters, in place of the manifest's"))
    .addOption(repeatable('--placement <file>', "app intents, in place of the manifest's"));
}

export function withSelection(command: Command): Command {
  return withScope(withInputs(command));
}

export function withInputs(command: Command): Command {
  return withPlacement(command).addOption(inputsOption());
}

export function inputsOption(): Option {
  return repeatable('-i, --inputs <inputs>', 'a file, a folder or "a=1;b=2"; later wins');
}

export function withScope(command: Command): Command {
  command
    .addOption(repeatable('--target <address>', 'only this address or node, and what it needs'))
    .addOption(
      repeatable('--exclude <address>', 'leave out this address or node, and what needs it'),
    )
    .addOption(repeatable('--cluster <name>', 'only this cluster'))
    .addOption(repeatable('--exclude-cluster <name>', 'leave out this cluster'));
  return withParallelism(command);
}

export function withParallelism(command: Command): Command {
  return command
    .option(
      '--parallelism <count>',
      'how many resources at a time (default: 10, and 50 on each cluster)',
      parseCount,
    )
    .option('--show-sensitive', 'print sensitive values');
}

export function withAnalyzers(command: Command): Command {
  return command
    .addOption(repeatable('--analyzer <analyzer>', "one to run besides the manifest's"))
    .option('--analyzer-timeout <time>', 'the time limit of each analyzer: 30s, 5m', parseSeconds);
}

const planFormats = ['text', 'json', 'markdown', 'html', 'mermaid', 'dot'] as const;

export type PlanFormat = (typeof planFormats)[number];

export function withPlanFormat(command: Command): Command {
  const option = new Option('--format <format>', 'what to print (default: text)');
  return command.addOption(option.choices(planFormats)).hook('preAction', () => {
    const flags = command.optsWithGlobals<{
      format?: PlanFormat;
      json?: true;
      showSensitive?: true;
    }>();
    const { format = 'json' } = flags;
    if (flags.json && format !== 'json') {
      command.error(`error: --json and --format ${format} ask for different things.`);
    }
    if (flags.showSensitive && format !== 'json' && format !== 'text') {
      command.error(
        `error: ${format} is made to be passed on, so it never shows sensitive values.`,
      );
    }
  });
}

export function withRefresh(command: Command): Command {
  return command.option('--no-refresh', 'trust state, and do not read resources first');
}

export function withDriftChecks(command: Command): Command {
  return command.option('--check-drift', "run the nodes' check_drift operations first");
}

export function withIgnoreFailure(command: Command): Command {
  return command.option('--ignore-failure', 'go on where an uninstall operation fails');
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

function parseSeconds(text: string): number {
  const seconds = secondsOf(text);
  if (seconds === undefined) throw new InvalidArgumentError('Give a time such as 30s, 5m or 1h.');
  return seconds;
}
