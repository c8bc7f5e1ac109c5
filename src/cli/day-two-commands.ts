import { InvalidArgumentError, type Command } from 'commander';
import type { ApplyResult, PlanResult } from '../api/index.js';
import { act, present, withApproval, type ApplyFlags } from './change-commands.js';
import { exitCodes } from './exit-codes.js';
import {
  repeatable,
  withAnalyzers,
  withIgnoreFailure,
  withInputs,
  withLockTimeout,
  withParallelism,
} from './flags.js';
import { invoke } from './invocation.js';

type Flags = ApplyFlags & { readonly dryRun?: boolean };

/** The two forms of a command, which take its flags. */
type Forms = readonly [
  plan: (options: Flags) => Promise<PlanResult>,
  act: (options: Flags) => Promise<ApplyResult>,
];

/** The commands that work on a part of what is installed. */
export function addDayTwoCommands(program: Command): void {
  const run = program
    .command('run')
    .description('run one operation on the instances that have it')
    .argument('<operation>', 'such as cloudify.interfaces.lifecycle.start, or just start')
    .addOption(repeatable('--node <name>', 'only this node'))
    .addOption(repeatable('--instance <id>', 'only this instance: its id, or as web[1]'))
    .addOption(repeatable('--type <type>', 'only nodes of this type, or of one derived from it'))
    .addOption(repeatable('--kwargs <inputs>', 'more inputs of the operation: a file or "a=1;b=2"'))
    .option('--allow-kwargs-override', 'let them replace inputs that the operation has')
    .option('--run-by-dependency-order', 'have each instance wait for those that it depends on');
  withShared(run).action((operation: string) =>
    carry(run, 'Run this?', async () => {
      const api = await import('../api/run.js');
      return [(it) => api.planRun({ ...it, operation }), (it) => api.run({ ...it, operation })];
    }),
  );

  const scale = program
    .command('scale')
    .description('install or uninstall instances of a node or scaling group')
    .argument('<node>')
    .argument('<count>', 'how many it is to have', parseCount);
  withShared(withIgnoreFailure(scale)).action((node: string, count: number) =>
    carry(scale, 'Scale?', async () => {
      const api = await import('../api/scale.js');
      const wish = { node, count };
      return [(it) => api.planScale({ ...it, ...wish }), (it) => api.scale({ ...it, ...wish })];
    }),
  );

  const heal = program
    .command('heal')
    .description('check the status of instances, and heal or reinstall those that fail')
    .argument('[node]', 'a node or an instance, which stands for all on its host')
    .option('--force-reinstall', 'reinstall, with no check and no attempt to heal')
    .option('--no-reinstall', 'fail where only a reinstall would help')
    .option('--no-ignore-failure', 'stop where an uninstall operation fails');
  withShared(heal).action((node?: string) =>
    carry(heal, 'Heal?', async () => {
      const api = await import('../api/heal.js');
      return [(it) => api.planHeal({ ...it, node }), (it) => api.heal({ ...it, node })];
    }),
  );
}

function withShared(command: Command): Command {
  command
    .option('--dry-run', 'only show the plan')
    .option('--blueprint <file>', 'the main file or its folder');
  return withApproval(withLockTimeout(withAnalyzers(withParallelism(withInputs(command)))));
}

function carry(command: Command, question: string, load: () => Promise<Forms>): Promise<void> {
  const isDry = command.opts<Flags>().dryRun === true;
  return invoke<Flags>(
    command,
    async (invocation) => {
      const [plan, carryOut] = await load();
      const { options } = invocation;
      if (!isDry)
        return act(invocation, question, (approval) => carryOut({ ...options, ...approval }));
      const result = await plan(options);
      present(result, invocation);
      return result.isDenied ? exitCodes.denied : exitCodes.success;
    },
    { streamsEvents: !isDry },
  );
}

function parseCount(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError(
    'Give the number of instances that there should be, not a change.',
  );
}
