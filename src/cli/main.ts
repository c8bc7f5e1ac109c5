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
import { tuneForShortRuns } from './tuning.js';

// A reader that goes away, such as `head`, must not end a run between an effect and its record.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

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
tuneForShortRuns();
void program.parseAsync();
