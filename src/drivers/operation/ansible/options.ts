import { resolve } from 'node:path';
import { error, type Diagnostic } from '../../../model/diagnostic.js';
import type { Path } from '../../../model/path.js';
import { holdsSecret, isKnown } from '../../../model/secret.js';
import { suggest } from '../../../model/suggestion.js';
import {
  isList,
  isMap,
  mapOf,
  member,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { isBlank, membersAt, plainAt, textAt, textsAt } from '../fields.js';
import { splitWords } from './words.js';

const switches = 'become check diff flush_cache force_handlers'.split(' ');
const paths = 'become_password_file connection_password_file vault_password_file'.split(' ');
/** The operation's own inputs of these names are options too. */
const direct =
  'timeout ssh_common_args ssh_extra_args scp_extra_args sftp_extra_args start_at_task'.split(' ');
/** These choose among a playbook's tasks. */
const selecting = ['tags', 'skip_tags', 'start_at_task'];
const valued = [
  ...direct,
  ...paths,
  ...'become_method become_user connection forks inventory limit module_path'.split(' '),
  ...'skip_tags tags user vault_id'.split(' '),
];
/** These reach Ansible in files. */
const filed = ['extra_vars', 'private_key'];

/** `options_config`, whose names may have either `-` or `_`. */
export function optionsOf(inputs: ValueMap): ValueMap {
  const written = Object.entries(membersAt(inputs, 'options_config'));
  return mapOf(written.map(([name, value]) => [name.replaceAll('-', '_'), value]));
}

/** The words for `ansible-playbook`. `directory` is where a password file's path starts. */
export function optionWords(inputs: ValueMap, directory: string, choosesTasks: boolean): string[] {
  const wordsFor = (map: ValueMap, name: string): string[] => {
    const flag = `--${name.replaceAll('_', '-')}`;
    if (!choosesTasks && selecting.includes(name)) return [];
    if (switches.includes(name)) return /^(true|yes)$/i.test(textAt(map, name)) ? [flag] : [];
    const values = textsAt(map, name).map((it) =>
      paths.includes(name) ? resolve(directory, it) : it,
    );
    // A second `--limit` would replace the first.
    const joined = name === 'limit' && values.length > 0 ? [values.join()] : values;
    return joined.map((value) => `${flag}=${value}`);
  };
  const options = optionsOf(inputs);
  const names = Object.keys(options).filter((name) => !filed.includes(name));
  return [
    ...direct.flatMap((name) => wordsFor(inputs, name)),
    ...names.flatMap((name) => wordsFor(options, name)),
  ];
}

const shapes: readonly [names: string, expected: string, fits: (value: Value) => boolean][] = [
  ['run_data options_config ansible_env_vars', 'a map', isMap],
  ['sources', 'a map or text', (value) => isMap(value) || typeof value === 'string'],
  ['additional_args module_path', 'text', (value) => typeof value === 'string'],
  ['kerberos_config', 'text or a path', (value) => typeof value === 'string'],
  [
    'extra_packages galaxy_collections roles',
    'a list of names',
    (value) => isList(value) && !value.some(isMap),
  ],
  ['tags', 'a list or text', (value) => isList(value) || typeof value === 'string'],
];

/** All that is wrong with a run's inputs, as far as they are known. */
export function checkRun(operation: string, inputs: ValueMap): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const mistake = (path: Path, text: string): void => {
    problems.push(error('invalid-input', `${path.join('.')} of ${operation} ${text}.`, { path }));
  };
  const fits = (map: ValueMap, name: string, test: (value: Value) => boolean): boolean => {
    const value = plainAt(map, name);
    return value instanceof Unknown || isBlank(value) || test(value);
  };
  for (const [names, expected, test] of shapes) {
    for (const name of names.split(' '))
      if (!fits(inputs, name, test)) mistake([name], `must be ${expected}`);
  }
  const options = optionsOf(inputs);
  if (!fits(options, 'extra_vars', isMap))
    mistake(['options_config', 'extra_vars'], 'must be a map');
  if (!splitWords(textAt(inputs, 'additional_args')))
    mistake(['additional_args'], 'has a quote that is not closed');
  for (const [name, value] of Object.entries(membersAt(inputs, 'ansible_env_vars'))) {
    const hasNul = isKnown(value) && textAt({ value }, 'value').includes('\0');
    if (/^$|[=\0]/.test(name) || hasNul)
      mistake(['ansible_env_vars', name], 'cannot be an environment variable');
  }
  return [...problems, ...unknownOptions(options), ...exposedSecrets(inputs, options)];
}

function unknownOptions(options: ValueMap): Diagnostic[] {
  const known = [...switches, ...valued, ...filed];
  return Object.keys(options)
    .filter((name) => !known.includes(name))
    .map((name) =>
      error('unsupported-operation', `The Ansible option ${name} is not supported.`, {
        path: ['options_config', name],
        hint: suggest(name, known) ?? `options_config takes ${known.toSorted().join(', ')}.`,
      }),
    );
}

function exposedSecrets(inputs: ValueMap, options: ValueMap): Diagnostic[] {
  const among = (map: ValueMap, names: readonly string[], parent: Path): Path[] =>
    names.filter((name) => holdsSecret(member(map, name) ?? null)).map((name) => [...parent, name]);
  const own = [...direct, 'additional_args', 'tags', 'galaxy_collections', 'roles'];
  return [...among(inputs, own, []), ...among(options, valued, ['options_config'])].map((path) =>
    error('unsupported-operation', `A secret in Ansible's ${path.join('.')} is not supported.`, {
      path,
      hint: 'It would be on a command line. Make it a variable, in run_data or in sources.',
    }),
  );
}
