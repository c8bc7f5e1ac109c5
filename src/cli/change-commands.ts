import type { Command } from 'commander';
import type { ApplyOptions, ApplyResult, PlanOptions, PlanResult } from '../api/index.js';
import type { Analysis } from '../model/finding.js';
import { findingsText } from '../report/findings-text.js';
import { outputsText } from '../report/outputs-text.js';
import { exitCodes } from './exit-codes.js';
import {
  withAnalyzers,
  withDriftChecks,
  withIgnoreFailure,
  withLockTimeout,
  withPlanFormat,
  withRefresh,
  withReplace,
  withSelection,
  type PlanFormat,
} from './flags.js';
import { invoke, type Invocation } from './invocation.js';

type PlanFlags = PlanOptions & {
  readonly detailedExitcode?: boolean;
  readonly format?: PlanFormat;
};
export type ApplyFlags = ApplyOptions & { readonly autoApprove?: boolean };

/** The commands that make, show or carry out a plan. */
export function addChangeCommands(program: Command): void {
  const plan = program
    .command('plan')
    .description('show what would change')
    .argument('[blueprint]', 'the main file or its folder')
    .option('--out <file>', 'save the plan, for apply')
    .option('--destroy', 'plan to delete everything')
    .option('--detailed-exitcode', 'exit 2 if there are changes');
  withLockTimeout(
    withReplace(withRefresh(withAnalyzers(withSelection(withDriftChecks(withPlanFormat(plan)))))),
  ).action((blueprint?: string) =>
    invoke<PlanFlags>(plan, async (invocation) => {
      const api = await import('../api/plan.js');
      const result = await api.plan({ ...invocation.options, blueprint });
      const code = present(result, invocation);
      return result.isDenied ? exitCodes.denied : code;
    }),
  );

  const apply = program
    .command('apply')
    .alias('install')
    .description('plan, ask and act; or carry out a saved plan')
    .argument('[blueprint-or-plan]', 'the main file, its folder, or a saved plan');
  addAction(withDriftChecks(withReplace(apply)), 'apply');

  const destroy = program
    .command('destroy')
    .alias('uninstall')
    .description('delete everything that state holds')
    .argument('[blueprint]', 'a blueprint with newer credentials, if state is not enough');
  addAction(withIgnoreFailure(destroy), 'destroy');

  const drift = program
    .command('drift')
    .description('compare the world with state, and change neither')
    .argument('[blueprint]', 'a blueprint with newer credentials, if state is not enough')
    .option('--detailed-exitcode', 'exit 2 if anything has drifted');
  withLockTimeout(withSelection(withDriftChecks(withPlanFormat(drift)))).action(
    (blueprint?: string) =>
      invoke<PlanFlags>(drift, async (invocation) => {
        const api = await import('../api/plan.js');
        const result = await api.drift({ ...invocation.options, blueprint });
        const code = present(result, invocation);
        return result.deferred.length > 0 ? exitCodes.deferred : code;
      }),
  );

  const show = program
    .command('show')
    .description('show a saved plan, a Terraform plan or state, or a Pulumi state')
    .argument('<file>', 'a saved plan, or the JSON of another tool')
    .option('--show-sensitive', 'print sensitive values');
  withPlanFormat(show).action((file: string) =>
    invoke<PlanFlags>(show, async (invocation) => {
      const api = await import('../api/show.js');
      return present(await api.show({ ...invocation.options, file }), invocation);
    }),
  );
}

export function present(result: PlanResult, { flags, terminal }: Invocation<PlanFlags>): number {
  const { showSensitive } = flags;
  const texts: Record<PlanFormat, () => string> = {
    text: () => result.text({ color: terminal.color, showSensitive }),
    json: () => `${result.json({ showSensitive })}\n`,
    markdown: () => result.markdown(),
    html: () => result.html(),
    mermaid: () => result.graph('mermaid'),
    dot: () => result.graph('dot'),
  };
  terminal.print(texts[flags.format ?? (flags.json ? 'json' : 'text')]());
  return flags.detailedExitcode && result.hasChanges ? exitCodes.changes : exitCodes.success;
}

export function withApproval(command: Command): Command {
  return command
    .option('-y, --yes', 'do not ask')
    .option('--auto-approve', 'the same as --yes')
    .option('--force', 'destroy even what other deployments use');
}

function addAction(command: Command, verb: 'apply' | 'destroy'): void {
  const question = verb === 'apply' ? 'Apply this plan?' : 'Delete all of this?';
  withApproval(withLockTimeout(withRefresh(withAnalyzers(withSelection(command)))));
  command.action((blueprint?: string) =>
    invoke<ApplyFlags>(
      command,
      async (invocation) => {
        const api = await import('../api/apply.js');
        return act(invocation, question, (approval) =>
          api[verb]({ ...invocation.options, ...approval, blueprint }),
        );
      },
      { streamsEvents: true },
    ),
  );
}

/** Shows the plan that `run` makes, asks, and tells the result. Gives the exit code. */
export async function act(
  { flags, options, terminal }: Invocation<ApplyFlags>,
  question: string,
  run: (approval: Pick<ApplyOptions, 'yes' | 'confirm' | 'emit'>) => Promise<ApplyResult>,
): Promise<number> {
  let hadChanges = false;
  let analysis: Analysis | undefined;
  const emit: ApplyOptions['emit'] = (event) => {
    if (event.kind === 'analyzed') analysis = event;
    terminal.emit(event);
  };
  const confirm: ApplyOptions['confirm'] = (plan, isApproved) => {
    hadChanges = true;
    if (!flags.json)
      terminal.print(plan.text({ color: terminal.color, showSensitive: flags.showSensitive }));
    return isApproved || terminal.ask(question, options.signal);
  };
  const result = await run({ yes: flags.yes ?? flags.autoApprove, confirm, emit });
  const isDeferred = result.deferred.length > 0;
  if (!flags.json && !hadChanges && !isDeferred) terminal.print('No changes.\n');
  if (!flags.json && !hadChanges && analysis) terminal.print(findingsText(analysis, terminal));
  if (!flags.json && Object.keys(result.outputs).length > 0) {
    terminal.print(`\nOutputs:\n${outputsText(result.outputs, '  ')}`);
  }
  return isDeferred ? exitCodes.deferred : exitCodes.success;
}
