import { diagnosticsOf, error, TopoplanError, warning } from '../../../model/diagnostic.js';
import type { Diagnostic } from '../../../model/diagnostic.js';
import type { Subject } from '../../../model/driver.js';
import { valueAt, type Path } from '../../../model/path.js';
import { secretTexts } from '../../../model/redaction.js';
import { conceal, concealAt, holdsSecret, isKnown, isNull } from '../../../model/secret.js';
import { isList, isMap, mapOf, Unknown, type Value, type ValueMap } from '../../../model/value.js';
import { listAt, mapAt, plainAt, textAt } from '../objects/fields.js';
import { objectionTo, privateFlags, releaseFlags, repositoryFlags } from './flags.js';
import { hasLogin, sourceOf } from './source.js';
import { readValues } from './values.js';

type Test = (value: Value) => boolean;

const urls: readonly Path[] = [['chart'], ['repository', 'url'], ['helm', 'source']];

const isText: Test = (value) => typeof value === 'string';
const matches =
  (pattern: RegExp, longest: number): Test =>
  (value) =>
    typeof value === 'string' && value.length <= longest && pattern.test(value);
const label = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const isReleaseName = matches(new RegExp(`^${label}(\\.${label})*$`), 53);
const isNamespace = matches(new RegExp(`^${label}$`), 63);
const isNamed: Test = (item) => isMap(item) && !!plainAt(item, 'name');
const isRelative = (path: string): boolean => !/^\/|(^|\/)\.\.(\/|$)|\0/.test(path);

/**
 * Gives the inputs without nulls and with a namespace. Passwords are concealed, and `secrets` lists
 * each value that came out of a secret, so that the engine conceals it wherever a chart repeats it.
 */
export function validateRelease(subject: Subject, given: ValueMap): ValueMap {
  const present = Object.entries(given).filter(([, value]) => !isNull(value));
  const inputs = mapOf<Value>([['namespace', 'default'], ...present]);
  const isManaged = subject.mode === 'managed';
  const problems = checkShapes(inputs, isManaged);
  if (!isManaged && problems.length === 0) return pick(inputs, 'name', 'namespace');
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (thrown) {
      return void problems.push(...diagnosticsOf(thrown));
    }
  };
  const isSourceKnown = isKnown(pick(inputs, 'chart', 'repository', 'flags'));
  if (problems.length === 0 && isSourceKnown) attempt(() => sourceOf(inputs));
  const flagLists = [['flags'], ['repository', 'flags']];
  problems.push(...flagLists.flatMap((path) => checkFlags(subject, inputs, path)));
  const values = attempt(() => readValues(inputs));
  if (problems.length > 0) throw new TopoplanError(problems);

  const passwords = flagLists.flatMap((path) =>
    listAt(inputs, ...path).flatMap((flag, index) =>
      textAt(flag, 'name') === 'password' ? [[...path, index, 'value']] : [],
    ),
  );
  const secrets = secretTexts(values?.merged ?? null);
  return {
    ...concealAt(inputs, [...passwords, ...urls.filter((path) => hasLogin(inputs, path))]),
    ...(secrets.length > 0 && { secrets: conceal(secrets) }),
  };
}

function pick(inputs: ValueMap, ...keys: string[]): ValueMap {
  return mapOf(Object.entries(inputs).filter(([key]) => keys.includes(key)));
}

function checkShapes(inputs: ValueMap, isManaged: boolean): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const check = (path: Path, test: Test, expected: string, isRequired = false): void => {
    const value = plainAt(inputs, ...path);
    if (value instanceof Unknown || (value === null && !isRequired) || test(value)) return;
    problems.push(invalid(`A release's ${path.join('.')} must be ${expected}.`, path));
  };
  const checkItems = (path: Path, test: Test, expected: string): void => {
    check(path, isList, 'a list');
    for (const index of listAt(inputs, ...path).keys())
      check([...path, index], test, expected, true);
  };
  check(['name'], isReleaseName, 'at most 53 lowercase letters, digits, "-" and "."', true);
  check(['namespace'], isNamespace, 'at most 63 lowercase letters, digits and "-"');
  if (!isManaged) return problems;
  if (holdsSecret(valueAt(inputs, ['name']) ?? null))
    problems.push(exposed("release's name", ['name']));
  check(['chart'], matches(/^[^-]/, Infinity), 'a name, a URL or a path', true);
  check(['timeout'], (it) => typeof it === 'number' && it > 0, 'a number of seconds above 0');
  for (const key of ['chart_files', 'repository', 'helm']) check([key], isMap, 'a map');
  for (const key of ['path', 'source']) check(['helm', key], isText, 'a text');
  check(['repository', 'url'], isText, 'a URL', Object.hasOwn(inputs, 'repository'));
  for (const path of Object.keys(mapAt(inputs, 'chart_files'))) {
    check(
      ['chart_files', path],
      (it) => isText(it) && isRelative(path),
      'a file in the chart',
      true,
    );
  }
  checkItems(['values'], isText, 'the text of a file');
  const isSetting: Test = (it) => isNamed(it) && valueAt(it, ['value']) !== undefined;
  checkItems(['set'], isSetting, 'a map with a name and a value');
  checkItems(['flags'], isNamed, 'a map with a name');
  checkItems(['repository', 'flags'], isNamed, 'a map with a name');
  return problems;
}

function checkFlags(subject: Subject, inputs: ValueMap, list: Path): Diagnostic[] {
  const known = list[0] === 'flags' ? releaseFlags : repositoryFlags;
  return listAt(inputs, ...list).flatMap((flag, index) => {
    const [name, path] = [plainAt(flag, 'name'), [...list, index]];
    if (name === null || name instanceof Unknown) return [];
    if (typeof name !== 'string') return [invalid("A flag's name must be a text.", path)];
    if (name === 'debug') {
      const message = 'The Helm flag "debug" is left out, since it prints secret values.';
      subject.warn(warning('ignored-helm-flag', message, { path }));
      return [];
    }
    if (!known.has(name)) {
      const [message, hint] = objectionTo(name, known);
      return [error('invalid-helm-flag', message, { path, hint })];
    }
    const value = plainAt(flag, 'value');
    const needsText = name.startsWith('set') && !(value instanceof Unknown);
    if (isList(value) || isMap(value) || (needsText && !isText(value))) {
      return [invalid(`The value of the flag "${name}" must be a text.`, path)];
    }
    const isSecret = holdsSecret(valueAt(inputs, [...path, 'value']) ?? null);
    return isSecret && !privateFlags.includes(name) ? [exposed(`flag "${name}"`, path)] : [];
  });
}

function exposed(what: string, path: Path): Diagnostic {
  const message = `The ${what} cannot be a secret, since helm takes it only on its command line.`;
  return error('secret-on-command-line', message, { path });
}

function invalid(message: string, path: Path): Diagnostic {
  return error('invalid-release', message, { path });
}
