import { error, type Diagnostic } from '../../model/diagnostic.js';
import type { Path } from '../../model/path.js';
import { pythonJson } from '../../model/python-json.js';
import { pythonText } from '../../model/python-text.js';
import { isEvaluated } from '../../model/script-language.js';
import { isKnown, reveal } from '../../model/secret.js';
import { suggest } from '../../model/suggestion.js';
import {
  describeKind,
  isList,
  isMap,
  meaningOf,
  mapOf,
  member,
  Unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { membersAt } from './fields.js';
import { readArguments, readPrefix, type Word } from './script/command.js';

/** How an operation's inputs ask for its script to be started. Secrets are in the clear here. */
export interface Invocation {
  /** Whether it is Python that has its inputs as `ctx_parameters` alone, and not as variables. */
  readonly isEvaluated: boolean;
  readonly variables: ReadonlyMap<string, string>;
  readonly cwd: string | undefined;
  readonly prefix: readonly Word[];
  readonly args: readonly Word[];
  readonly logStdout: boolean;
  readonly logStderr: boolean;
  readonly stderrToStdout: boolean;
}

type Refuse = (message: string, path: Path, hint?: string) => void;

/** The parameters of Cloudify's script plugin itself, which a script does not see. */
const reservedInputs = new Set([
  'ctx',
  'process',
  'script_path',
  'script_source',
  'ssl_cert_content',
]);

/** Linux's limit on one `NAME=value`, with its closing NUL. */
const longestVariable = 128 * 1024;

const settingKinds = new Map([
  ['env', 'a map'],
  ['cwd', 'a string'],
  ['log_stdout', 'a boolean'],
  ['log_stderr', 'a boolean'],
  ['stderr_to_stdout', 'a boolean'],
  ['eval_python', 'a boolean'],
  ['ctx_proxy_type', 'a string'],
]);

/** Those that `script/command.ts` reads. */
const commandSettings = ['args', 'command_prefix'];

/** The inputs that are meant for the script itself. */
export function scriptInputs(inputs: ValueMap): ValueMap {
  return mapOf(Object.entries(inputs).filter(([name]) => !reservedInputs.has(name)));
}

/** Checks as much as is known. The diagnostics have paths into `inputs`. `script` is the task's name. */
export function readInvocation(
  operation: string,
  inputs: ValueMap,
  script: string,
): { invocation: Invocation; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const refuse: Refuse = (message, path, hint) => {
    const details = hint === undefined ? { path } : { path, hint };
    diagnostics.push(error('invalid-operation-input', `In ${operation}, ${message}`, details));
  };
  const plain = reveal(inputs).value;
  const settings = readSettings(member(plain, 'process') ?? null, refuse);
  const cwd = settings.get('cwd');
  const process = membersAt(inputs, 'process');
  const evaluates = isEvaluated(script, settings.get('eval_python'));
  const ordinary = evaluates ? [] : Object.entries(scriptInputs(plain));
  const overrides = Object.entries(membersAt(member(plain, 'process') ?? null, 'env'));
  const invocation = {
    isEvaluated: evaluates,
    variables: new Map([
      ...readVariables(ordinary, [], refuse),
      ...readVariables(overrides, ['process', 'env'], refuse),
    ]),
    cwd: typeof cwd === 'string' && cwd !== '' ? cwd : undefined,
    prefix: readPrefix(member(process, 'command_prefix') ?? null, refuse),
    args: readArguments(member(process, 'args') ?? null, refuse),
    logStdout: settings.get('log_stdout') !== false,
    logStderr: settings.get('log_stderr') !== false,
    stderrToStdout: settings.get('stderr_to_stdout') === true,
  };
  return { invocation, diagnostics };
}

function readSettings(process: Value, refuse: Refuse): ReadonlyMap<string, Value> {
  const settings = new Map<string, Value>();
  if (process === null || process instanceof Unknown) return settings;
  if (!isMap(process)) {
    refuse(`"process" must be a map, not ${describeKind(process)}.`, ['process']);
    return settings;
  }
  for (const [name, written] of Object.entries(process)) {
    if (commandSettings.includes(name)) continue;
    const [value, kind, path] = [meaningOf(written), settingKinds.get(name), ['process', name]];
    if (kind === undefined) {
      const hint = suggest(name, [...settingKinds.keys(), ...commandSettings]);
      refuse(`"process" has no setting "${name}".`, path, hint);
    } else if (value === null || value instanceof Unknown) {
      continue;
    } else if (describeKind(value) !== kind) {
      refuse(`process.${name} must be ${kind}, not ${describeKind(value)}.`, path);
    } else if (typeof value === 'string' && value.includes('\0')) {
      refuse(`process.${name} holds a NUL character.`, path);
    } else {
      settings.set(name, value);
    }
  }
  return settings;
}

function readVariables(
  entries: readonly (readonly [string, Value])[],
  parent: Path,
  refuse: Refuse,
): [string, string][] {
  return entries.map(([name, value]) => {
    const text = isKnown(value) ? variableText(value) : '';
    const flaw = flawOf(name, text);
    if (flaw !== undefined) {
      const subject = `the input ${JSON.stringify(name)}`;
      refuse(`${subject} cannot be an environment variable: ${flaw}.`, [...parent, name]);
    }
    return [name, text];
  });
}

function variableText(value: Value): string {
  const isJson = isList(value) || isMap(value) || typeof meaningOf(value) === 'boolean';
  return isJson ? pythonJson(value) : pythonText(value);
}

function flawOf(name: string, text: string): string | undefined {
  if (name === '') return 'its name is empty';
  if (name.includes('=') || name.includes('\0')) return 'its name holds "=" or a NUL character';
  if (text.includes('\0')) return 'its value holds a NUL character';
  const size = Buffer.byteLength(`${name}=${text}\0`);
  return size > longestVariable ? 'it is longer than 128 KiB' : undefined;
}
