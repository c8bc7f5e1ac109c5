import type { Command } from 'commander';
import { error, type Diagnostic } from '../model/diagnostic.js';
import { optionsOf, pathOf, positionAfter } from './words.js';

const inputs = 'Use -i "name=value", or -i FILE for a YAML or JSON file.';
const deployments = 'Name a deployment with -d NAME on any command. It needs no creating.';
const drift = '"topoplan drift" shows what has drifted. Every plan reads resources first.';
const noManager = 'There is no manager: --state names the store, and -d the deployment.';

/** Flags of Terraform and cfy that have another name here, or none. */
const flagPointers = new Map([
  ['var', inputs],
  ['var-file', inputs],
  ['chdir', 'Use -C FOLDER.'],
  ['refresh', 'Every plan reads resources first, unless you pass --no-refresh.'],
  ['refresh-only', drift],
  ['input', 'Leave it out: without a terminal, nothing is asked.'],
  ['lock', 'A run that writes always takes the lock. --lock-timeout waits for it.'],
  ['destroy', 'Use "topoplan plan --destroy", or "topoplan destroy".'],
  ['detailed-exitcode', 'Use "topoplan plan --detailed-exitcode".'],
  ['raw', '"topoplan output NAME" prints the value bare.'],
  ['backend', 'Use --state, or "state" in topoplan.yaml.'],
  ['backend-config', 'Use --state, or "state" in topoplan.yaml.'],
  ['migrate-state', 'Use "topoplan state export", then "topoplan state import".'],
  ['v', 'Use --version. There is no verbose mode: "topoplan history REVISION" has the logs.'],
  ['b', 'Give the blueprint by its file or folder, and name the deployment with -d.'],
  ['blueprint-id', 'Give the blueprint by its file or folder.'],
  ['deployment-id', 'Use -d NAME.'],
]);

/** Commands of cfy, Terraform and Pulumi. The longest match counts. */
const commandPointers = new Map([
  ['blueprints', 'Nothing is uploaded. "topoplan apply [FILE]" reads the blueprint where it is.'],
  ['blueprints validate', 'Use "topoplan validate FILE".'],
  ['deployments', deployments],
  ['deployments create', `${deployments} "topoplan apply -d NAME" installs it.`],
  ['deployments update', 'Edit the blueprint or the inputs, and run "topoplan apply".'],
  ['deployments delete', 'Use "topoplan destroy".'],
  ['deployments outputs', 'Use "topoplan output".'],
  ['deployments capabilities', 'Use "topoplan output".'],
  ['executions', 'Use "topoplan history" for past runs, and "topoplan status" for the present.'],
  ['executions start', 'The workflows are commands: apply, destroy, run, scale and heal.'],
  [
    'executions resume',
    'Run "topoplan apply" again, after "topoplan recover" if it asks for that.',
  ],
  ['events', 'Use "topoplan history REVISION", which has the logs.'],
  ['node-instances', 'Use "topoplan state list" and "topoplan state show NODE".'],
  ['nodes', 'Use "topoplan state list", or "topoplan graph".'],
  ['workflows', 'The workflows are commands: apply, destroy, run, scale and heal.'],
  ['plugins', 'Plugins are built in. "topoplan types" lists their types.'],
  ['profiles', noManager],
  ['tenants', noManager],
  ['snapshots', 'Use "topoplan state export" and "topoplan state import".'],
  ['secrets create', 'Use "topoplan secrets set NAME".'],
  ['secrets update', 'Use "topoplan secrets set NAME".'],
  ['secrets delete', 'Use "topoplan secrets rm NAME".'],
  ['secrets get', 'A stored secret is never printed. "topoplan secrets list" gives the names.'],
  ['version', 'Use "topoplan --version".'],
  ['fmt', 'Blueprints are YAML, so any formatter of YAML will do.'],
  ['refresh', drift],
  ['taint', 'Use "topoplan apply --replace ADDRESS".'],
  ['force-unlock', 'Use "topoplan unlock ID".'],
  ['workspace', deployments],
  ['state pull', 'Use "topoplan state export".'],
  ['state push', 'Use "topoplan state import".'],
  ['up', 'Use "topoplan apply".'],
  ['preview', 'Use "topoplan plan".'],
  ['stack', deployments],
]);

/**
 * What to say to one who has typed another tool's words. It must come before parsing, which would
 * take `-destroy` for `-d estroy`. It repeats no value, as one may be a secret.
 */
export function pointersFor(program: Command, words: readonly string[]): Diagnostic[] {
  const { command, operands, flags } = positionAfter(program, words);
  if (command.commands.length > 0 && operands.length > 0) {
    const typed = [pathOf(command), ...operands].filter(Boolean);
    const name = [2, 1]
      .map((count) => typed.slice(0, count).join(' '))
      .find((it) => commandPointers.has(it));
    if (name === undefined) return [];
    return [error('usage', `There is no command "${name}".`, { hint: commandPointers.get(name) })];
  }
  const ours = new Set(['--help', ...optionsOf(command).map(({ long }) => long)]);
  return flags.flatMap((word) => {
    const [flag = '', name = ''] = /^--?([a-z][a-z-]*)(?==|$)/.exec(word) ?? [];
    if (ours.has(flag)) return [];
    const hint = ours.has(`--${name}`)
      ? `Write it with two dashes: --${name}`
      : flagPointers.get(name);
    return hint ? [error('usage', `There is no flag ${flag}.`, { hint })] : [];
  });
}
