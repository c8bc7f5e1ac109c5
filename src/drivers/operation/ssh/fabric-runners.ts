import { error, type Diagnostic } from '../../../model/diagnostic.js';
import { sshInput } from '../../../model/fabric-env.js';
import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import { isList, isMap, mapOf, meaningOf, Unknown } from '../../../model/value.js';
import type { Value, ValueMap } from '../../../model/value.js';
import { success, type Ending } from '../ending.js';
import { membersAt, plainAt } from '../fields.js';
import type { Job, Runner } from '../runner.js';
import { scriptOf } from '../script/description.js';
import { scriptRunner } from '../script/runner.js';
import type { Script } from '../site.js';
import { commandsScript } from './commands.js';
import { optionsOf, type SshOptions } from './options.js';
import { withVariables } from './variables.js';

export const fabricScriptRunner: Runner = {
  check: (operation, inputs, name) => [
    ...checkSudo(operation, inputs),
    ...scriptRunner.check(operation, scriptInputsOf(inputs), name),
  ],
  run: (job) => {
    const inputs = scriptInputsOf(job.inputs);
    const script = withVariables(scriptOf({ ...job, inputs }), pythonBooleansIn(inputs), 'over');
    return run(job, script, optionsOf(job));
  },
};

export const fabricCommandsRunner: Runner = {
  check: (operation, inputs) => {
    const commands = plainAt(inputs, 'commands');
    const isCommand = (it: Value): boolean =>
      it !== null && !isList(it) && !isMap(it) && !pythonText(it).includes('\0');
    const isFit = commands instanceof Unknown || (isList(commands) && commands.every(isCommand));
    const problems = isFit ? [] : [invalid(operation, 'commands', 'a list of texts')];
    return [...checkSudo(operation, inputs), ...problems];
  },
  run: (job) => {
    const commands = plainAt(job.inputs, 'commands');
    const texts = isList(commands) ? commands.map(pythonText) : [];
    const options = optionsOf(job);
    return run(job, scriptOf({ ...job, ...commandsScript(texts, options.warnsOnly) }), options);
  },
};

function invalid(operation: string, input: string, expected: string): Diagnostic {
  const message = `In ${operation}, ${input} must be ${expected}.`;
  return error('invalid-operation-input', message, { path: [input] });
}

function checkSudo(operation: string, inputs: ValueMap): Diagnostic[] {
  const value = plainAt(inputs, 'use_sudo');
  const isFit = value === null || typeof value === 'boolean' || value instanceof Unknown;
  return isFit ? [] : [invalid(operation, 'use_sudo', 'true or false')];
}

/** Without what Fabric itself takes. It has no port to serve `ctx` on. */
function scriptInputsOf(all: ValueMap): ValueMap {
  const { [sshInput]: _place, use_sudo: _sudo, ...inputs } = all;
  if (!isMap(plainAt(inputs, 'process'))) return inputs;
  const { base_dir: _base, ctx_server_port: _port, ...process } = membersAt(inputs, 'process');
  return { ...inputs, process };
}

/** Fabric writes a boolean as Python does, where the script plugin writes JSON. */
function pythonBooleansIn({ process = null, ...inputs }: ValueMap): ValueMap {
  const { value } = reveal({ ...inputs, ...membersAt(process, 'env') });
  return mapOf(Object.entries(value).filter(([, it]) => typeof meaningOf(it) === 'boolean'));
}

async function run(job: Job, script: Script, options: SshOptions): Promise<Ending> {
  const listed = (name: string): string[] => {
    const items = plainAt(job.settings, name);
    return isList(items) ? items.map(pythonText) : [];
  };
  const hidden = listed('hidden');
  const quietened: Script = {
    ...script,
    stdout: hidden.includes('stdout') ? 'discard' : script.stdout,
    stderr: hidden.includes('stderr') ? 'discard' : script.stderr,
  };
  const { visitHost } = await import('./visit.js');
  const ending = await visitHost(job, quietened, options, {
    usesSudo: plainAt(job.inputs, 'use_sudo') === true,
    baseFolder: plainAt(membersAt(job.inputs, 'process'), 'base_dir'),
  });
  if (ending.kind !== 'exit' || ending.code === 0) return ending;

  const reason = `failed with exit code ${ending.code}`;
  if (options.warnsOnly) {
    job.log(`${job.step.key} ${reason}, which warn_only allows`, 'warning');
    return success;
  }
  const isFatal = listed('fatal_codes').includes(String(ending.code));
  return isFatal ? { kind: 'fault', reason, isRecoverable: false } : ending;
}
