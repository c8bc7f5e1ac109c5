import { Command } from 'commander';
import { version } from '../api/version.js';
import { addAnalyzeCommand } from './analyze-command.js';
import { addChangeCommands } from './change-commands.js';
import { addDayTwoCommands } from './day-two-commands.js';
import { addPlaceCommand } from './place-command.js';
import { addHistoryCommands } from './history-commands.js';
import { addRecoveryCommands } from './recovery-commands.js';
import { addSecretsCommands } from './secrets-commands.js';
import { addProjectCommands } from './project-commands.js';
import { addReferenceCommands } from './reference-commands.js';
import { addStateCommands } from './state-commands.js';
import { helpExamples } from './help-examples.js';
import { leavesOf, pathOf } from './words.js';

export function createProgram(): Command {
  const program = new Command('topoplan')
    .description('Plan, apply and destroy blueprints on Terraform providers and lifecycle scripts.')
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .option('-C, --directory <folder>', "the project's folder")
    .option('-d, --deployment <name>', 'which deployment of the project (default: "default")')
    .option('--state <store>', 'a folder, postgres:// or s3:// URL (default: .topoplan)')
    .option('--json', 'print JSON')
    .option('--offline', 'download nothing')
    .option('--no-color', 'print no colour');

  addProjectCommands(program);
  addPlaceCommand(program);
  addChangeCommands(program);
  addDayTwoCommands(program);
  addAnalyzeCommand(program);
  addStateCommands(program);
  addRecoveryCommands(program);
  addHistoryCommands(program);
  addSecretsCommands(program);
  addReferenceCommands(program);

  program.addHelpText(
    'after',
    '\nStart with "topoplan init" in an empty folder. Each command has --help, with an example.',
  );
  for (const command of leavesOf(program)) {
    command.addHelpText('after', () => {
      const lines = helpExamples[pathOf(command)] ?? [];
      return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
    });
  }
  return program;
}
