import { Option, type Command } from 'commander';
import type { AnalyzeOptions } from '../api/index.js';
import { exitCodes } from './exit-codes.js';
import { withAnalyzers } from './flags.js';
import { invoke } from './invocation.js';

type Flags = Omit<AnalyzeOptions, 'file'> & { readonly format: 'text' | 'json' | 'sarif' };

export function addAnalyzeCommand(program: Command): void {
  const analyze = program
    .command('analyze')
    .description('check a saved plan, a Terraform plan or state, or a Pulumi state against policy')
    .argument('<file>')
    .addOption(
      new Option('--format <format>', 'what to print')
        .choices(['text', 'json', 'sarif'])
        .default('text'),
    );
  withAnalyzers(analyze).action((file: string) =>
    invoke<Flags>(analyze, async ({ flags, options, terminal }) => {
      const result = await (await import('../api/analyze.js')).analyze({ ...options, file });
      const { resources, findings, analyzers } = result;
      if (flags.format === 'sarif') terminal.print(`${result.sarif()}\n`);
      else if (flags.format === 'json' || flags.json)
        terminal.printJson({ resources, findings, analyzers });
      else terminal.print(result.text({ color: terminal.color }));
      return result.isDenied ? exitCodes.denied : exitCodes.success;
    }),
  );
}
