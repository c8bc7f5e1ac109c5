import { error, type Diagnostic } from './diagnostic.js';
import { valueAt, type Path } from './path.js';
import { pythonText } from './python-text.js';
import { reveal } from './secret.js';
import { suggest } from './suggestion.js';
import { describeKind, isList, isMap, meaningOf, Unknown, type Value } from './value.js';

/**
 * How a task says that it runs over SSH. Its input of this name has what plans compare of Fabric's
 * `fabric_env`, and its setting `fabric_env` has the rest. A host's agent is described the same way.
 */
export const sshInput = 'over_ssh';

/** The members of that input which say where the task has its effect. */
export const placeMembers = ['host', 'port', 'user'] as const;

/** `off` is a feature that may only be switched off, and `idle` an option that has no effect. */
type Kind = keyof typeof expectations | 'off' | 'idle' | 'gateway' | Options;
type Options = ReadonlyMap<string, Kind>;

const isText = (value: Value): boolean => !isList(value) && !isMap(value);
const numberIn = (value: Value): number => Number(pythonText(meaningOf(value)));

const expectations = {
  text: ['text', isText],
  paths: ['a path or a list of paths', (value) => (isList(value) ? value : [value]).every(isText)],
  flag: ['true or false', (value) => typeof meaningOf(value) === 'boolean'],
  seconds: ['a number of seconds', (value) => numberIn(value) >= 0],
  port: [
    'a port number',
    (value) => /^[1-9]\d*$/.test(pythonText(value)) && numberIn(value) < 65_536,
  ],
  address: ['[USER@]HOST[:PORT]', (value) => value === '' || !!addressIn(pythonText(value))],
  variables: ['a map', isMap],
} satisfies Record<string, [string, (value: Value) => boolean]>;

function options(...groups: (readonly [Kind, string])[]): Options {
  return new Map(groups.flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind])));
}

const loginOptions = options(
  ['address', 'host host_string'],
  ['port', 'port'],
  ['text', 'user key password'],
  ['paths', 'key_filename'],
  ['flag', 'no_agent'],
  ['gateway', 'gateway'],
  [
    options(
      ['text', 'pkey password passphrase'],
      ['paths', 'key_filename'],
      ['flag', 'allow_agent'],
      ['seconds', 'timeout'],
      ['off', 'look_for_keys'],
      ['idle', 'banner_timeout auth_timeout compress'],
    ),
    'connect_kwargs',
  ],
);

const allOptions: Options = new Map([
  ...loginOptions,
  ...options(
    ['text', 'sudo_password sudo_user'],
    ['flag', 'forward_agent warn_only'],
    ['seconds', 'timeout connect_timeout command_timeout'],
    ['variables', 'shell_env'],
    [options(['text', 'password user'], ['idle', 'prompt']), 'sudo'],
    [options(['seconds', 'connect command']), 'timeouts'],
    ['off', 'use_ssh_config ssh_config_path reject_unknown_hosts skip_bad_hosts'],
    ['idle', 'always_use_pty abort_on_prompts combine_stderr connection_attempts keepalive'],
    ['idle', 'disable_known_hosts linewise no_keys pool_size status sudo_prompt'],
  ),
]);

/** Checks as much as is known, in the spellings of Fabric 1 and 2. No message holds a value. */
export function checkFabricEnv(env: Value): Diagnostic[] {
  return check(reveal(env).value, allOptions, ['fabric_env']);
}

function check(value: Value, kind: Kind, path: Path): Diagnostic[] {
  const name = path.join('.');
  const invalid = (expected: string): Diagnostic[] => [
    error('invalid-operation-input', `${name} must be ${expected}.`),
  ];
  if (value === null || value instanceof Unknown || kind === 'idle') return [];
  if (kind === 'off') return meaningOf(value) === false ? [] : [unsupported(path)];
  if (kind === 'gateway') return check(value, isMap(value) ? loginOptions : 'address', path);
  if (typeof kind === 'string') {
    const [expected, fits] = expectations[kind];
    return fits(value) ? [] : invalid(expected);
  }
  if (!isMap(value)) return invalid(`a map, not ${describeKind(value)}`);
  return Object.entries(value).flatMap(([option, setting]) => {
    const inner = kind.get(option);
    if (inner) return check(setting, inner, [...path, option]);
    return [unsupported([...path, option], suggest(option, kind.keys()))];
  });
}

function unsupported(path: Path, hint = 'docs/ssh.md lists the options.'): Diagnostic {
  return error('unsupported', `The option ${path.join('.')} is not supported.`, { hint });
}

/** The first of some options that is set. Each is written with dots, such as `sudo.password`. */
export function optionIn(env: Value, ...names: string[]): Value | undefined {
  return names
    .map((name) => valueAt(env, name.split('.')) ?? null)
    .find((value) => value !== null && value !== '');
}

/** An agent is used only where the blueprint asks for it, in either of Fabric's words. */
export function usesAgent(env: Value): boolean {
  const flag = (name: string): Value => meaningOf(optionIn(env, name) ?? null);
  return flag('no_agent') === false || flag('connect_kwargs.allow_agent') === true;
}

export const keyOptions = ['connect_kwargs.pkey', 'key'];
export const keyFileOptions = ['connect_kwargs.key_filename', 'key_filename'];
export const passwordOptions = ['connect_kwargs.password', 'password'];

/** Takes options whose secrets are revealed. What is not yet known counts as given. */
export function hasCredentials(env: Value): boolean {
  const given = optionIn(env, ...keyOptions, ...keyFileOptions, ...passwordOptions);
  return given !== undefined || usesAgent(env);
}

export interface Address {
  readonly host: string;
  readonly user: string | undefined;
  readonly port: number | undefined;
}

/** Fabric's host string. An IPv6 address needs brackets only if a port follows. */
export function addressIn(text: string): Address | undefined {
  const pattern =
    /^(?:(\S+)@)?(?:(?:\[([\w:.%]+)\]|([\w.-]+))(?::(\d+))?|([\w.%]*:[\w.%]*:[\w:.%]*))$/;
  const [, user, bracketed, name, port, bare] = pattern.exec(text.trim()) ?? [];
  const host = bracketed ?? name ?? bare;
  if (host === undefined || Number(port) === 0 || Number(port) > 65_535) return undefined;
  return { host, user, port: port === undefined ? undefined : Number(port) };
}
