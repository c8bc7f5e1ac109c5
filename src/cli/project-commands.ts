import { Option, type Command } from 'commander';
import { exampleNames } from '../api/example-names.js';
import type { GraphOptions, InitOptions } from '../api/index.js';
import { auditText } from '../report/audit-text.js';
import { painter, plural, printable } from '../report/style.js';
import { exitCodes } from './exit-codes.js';
import { withInputs } from './flags.js';
import { invoke } from './invocation.js';

/** The commands that work on a project's files. */
export function addProjectCommands(program: Command): void {
  const init = program
    .command('init')
    .description('write a starter project if there is none; install and lock providers')
    .addOption(
      new Option('--example <name>', 'which starter (default: hello)').choices(exampleNames),
    )
    .option('--upgrade', 'take the newest allowed version of each provider');
  init.action(() =>
    invoke<InitOptions>(init, async ({ flags, options, terminal }) => {
      const result = await (await import('../api/init.js')).init(options);
      if (flags.json) terminal.printJson(result);
      const lines = [
        ...result.written.map((file) => `Wrote ${file}`),
        ...result.providers.map(({ name, version }) => `Using ${name} ${version}`),
        'Ready. Run "topoplan plan" next.',
      ];
      terminal.tell(lines.map((line) => `${printable(line)}\n`).join(''));
    }),
  );

  const validate = program
    .command('validate')
    .description('check the language of blueprints, without inputs, credentials or state')
    .argument('[file...]');
  validate.action((files: string[]) =>
    invoke(validate, async ({ flags, options, terminal }) => {
      const api = await import('../api/validate.js');
      const results = await api.validate({
        ...options,
        files,
        emit: flags.json ? undefined : options.emit,
      });
      for (const result of results) {
        const errors = result.diagnostics.filter(({ severity }) => severity === 'error').length;
        const verdict = result.valid
          ? `valid, ${plural(Object.keys(result.nodes).length, 'node')}`
          : plural(errors, 'error');
        terminal.print(
          `${flags.json ? JSON.stringify(result) : printable(`${result.file}: ${verdict}`)}\n`,
        );
      }
      return results.every(({ valid }) => valid) ? exitCodes.success : exitCodes.error;
    }),
  );

  const audit = program
    .command('audit')
    .description('say which blueprints in a tree would run, and what each lacks')
    .argument('[folder]');
  audit.action((folder?: string) =>
    invoke(audit, async ({ flags, options, terminal }) => {
      const result = await (await import('../api/audit.js')).audit({ ...options, folder });
      terminal.print(
        flags.json ? `${JSON.stringify(result)}\n` : auditText(result, painter(terminal.color)),
      );
    }),
  );

  const graph = program
    .command('graph')
    .description('print the topology as a diagram')
    .argument('[blueprint-or-plan]', 'the main file, its folder, or a saved plan')
    .addOption(
      new Option('--format <format>', 'its language')
        .choices(['mermaid', 'dot'])
        .default('mermaid'),
    );
  withInputs(graph).action((blueprint?: string) =>
    invoke<GraphOptions>(graph, async ({ options, terminal }) => {
      terminal.print(await (await import('../api/graph.js')).graph({ ...options, blueprint }));
    }),
  );
}
