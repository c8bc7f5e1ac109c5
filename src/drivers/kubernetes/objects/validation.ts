import { error, TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import { formatPath, valueAt, type Path } from '../../../model/path.js';
import { conceal, concealAt, reveal } from '../../../model/secret.js';
import {
  describeKind,
  isList,
  isMap,
  mapOf,
  meaningOf,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { groupKindOf } from './object-name.js';
import { concealSecretData, decodedTexts } from './secret-data.js';

/** What a value must be, in words, and the test of it. */
type Rule = readonly [string, (value: Value) => boolean];

const matching = (words: string, pattern: RegExp): Rule => [
  words,
  (value) => typeof value === 'string' && pattern.test(value),
];
const oneOf = (...choices: string[]): Rule => [
  `one of ${choices.join(', ')}`,
  (value) => choices.some((choice) => choice === value),
];
const aMap: Rule = ['a map', isMap];
const aText: Rule = ['text, so a number or a boolean needs quotes', (it) => typeof it === 'string'];
const aBoolean: Rule = ['true or false', (value) => typeof value === 'boolean'];
const aNamespace = matching("a namespace's name", /^([a-z\d]([a-z\d-]{0,61}[a-z\d])?)?$/);
const inBase64 = matching(
  'text in base64; "stringData" takes plain text',
  /^[A-Za-z\d+/\r\n]*[=\r\n]*$/,
);

const settings = new Map<string, Rule>([
  ['manifest', aMap],
  ['namespace', aNamespace],
  ['if_exists', oneOf('apply', 'leave', 'refuse')],
  ['wait', aBoolean],
  ['timeout', ['a number of seconds', (value) => typeof value === 'number' && value >= 0]],
  ['force_conflicts', aBoolean],
  ['grace_period_seconds', ['a whole number', (it) => Number.isInteger(it) && Number(it) >= 0]],
  ['propagation_policy', oneOf('Background', 'Foreground', 'Orphan')],
]);

const naming: readonly (readonly [Path, Rule])[] = [
  [
    ['apiVersion'],
    matching('a version such as v1 or apps/v1', /^([a-z\d][a-z\d.-]*\/)?[a-z][a-z\d-]*$/),
  ],
  [['kind'], matching('a kind such as ConfigMap', /^[A-Za-z][A-Za-z\d-]*$/)],
  [
    ['metadata', 'name'],
    matching('text without "/" or "%", other than "." and ".."', /^(?!\.\.?$)[^/%]+$/),
  ],
];

const setByServer = new Set([
  'creationTimestamp',
  'deletionGracePeriodSeconds',
  'deletionTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'selfLink',
  'uid',
]);

/** Checks the inputs of a `kubernetes_manifest`, and leaves of its manifest what can be applied. */
export function validateInputs(given: ValueMap): ValueMap {
  const revealed = reveal(given);
  const inputs = tidyMap(revealed.value);
  const problems = problemsOf(inputs);
  if (problems.length > 0) throw new TopoplanError(problems);

  const written = inputs['manifest'] ?? null;
  if (!isMap(written)) return concealAt(inputs, revealed.paths);
  const isSecret = groupKindOf(written) === 'Secret';
  const manifest = withoutServerFields(isSecret ? withEncodedData(written) : written);
  const texts = decodedTexts(manifest);
  return concealAt(
    {
      ...inputs,
      manifest: concealSecretData(manifest),
      ...(texts.length > 0 && { decoded_data: conceal(texts) }),
    },
    revealed.paths,
  );
}

/** Kubernetes reads a null member as an absent one. */
function tidyMap(map: ValueMap): ValueMap {
  const present = Object.entries(map).filter(([, value]) => value !== null);
  return mapOf(present.map(([key, value]) => [key, tidy(value)]));
}

function tidy(value: Value): Value {
  if (isList(value)) return value.map(tidy);
  return isMap(value) ? tidyMap(value) : meaningOf(value);
}

function without(map: ValueMap, isDropped: (key: string) => boolean): ValueMap {
  return mapOf(Object.entries(map).filter(([key]) => !isDropped(key)));
}

function withoutServerFields(manifest: ValueMap): ValueMap {
  const metadata = manifest['metadata'] ?? null;
  return {
    ...without(manifest, (key) => key === 'status'),
    metadata: isMap(metadata) ? without(metadata, (key) => setByServer.has(key)) : metadata,
  };
}

/** The server never removes a key that came by way of `stringData`. */
function withEncodedData(secret: ValueMap): ValueMap {
  const { stringData, ...rest } = secret;
  const data = rest['data'] ?? {};
  if (stringData === undefined) return secret;
  if (!isMap(stringData) || !isMap(data)) return { ...rest, data: new Unknown('map') };
  const encoded = Object.entries(stringData).map(
    ([key, text]) =>
      [key, typeof text === 'string' ? Buffer.from(text).toString('base64') : text] as const,
  );
  return { ...rest, data: { ...data, ...mapOf(encoded) } };
}

function problemsOf(inputs: ValueMap): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const refuse = (path: Path, complaint: string): void => {
    problems.push(error('invalid-manifest', `${formatPath(path)} ${complaint}.`, { path }));
  };
  const check = (path: Path, [words, test]: Rule, isRequired = false): void => {
    const value = valueAt(inputs, path);
    if (value === undefined) {
      if (isRequired) refuse(path, 'is required');
    } else if (!(value instanceof Unknown) && !test(value)) {
      refuse(
        path,
        `must be ${words}${typeof value === 'string' ? '' : `. It is ${describeKind(value)}`}`,
      );
    }
  };

  for (const key of Object.keys(inputs)) {
    if (!settings.has(key)) refuse([key], `is none of ${[...settings.keys()].join(', ')}`);
  }
  for (const [key, rule] of settings) check([key], rule, key === 'manifest');
  const manifest = inputs['manifest'];
  if (!isMap(manifest)) return problems;

  for (const [path, rule] of naming) check(['manifest', ...path], rule, true);
  check(['manifest', 'metadata', 'namespace'], aNamespace);
  const metadata = manifest['metadata'];
  if (isMap(metadata) && metadata['generateName'] !== undefined) {
    const complaint =
      'cannot be used, since an object is found again by its name: set metadata.name';
    refuse(['manifest', 'metadata', 'generateName'], complaint);
  }
  if (groupKindOf(manifest) !== 'Secret') return problems;
  for (const [field, rule] of [
    ['data', inBase64],
    ['stringData', aText],
  ] as const) {
    check(['manifest', field], aMap);
    const data = manifest[field];
    for (const key of isMap(data) ? Object.keys(data) : []) check(['manifest', field, key], rule);
  }
  return problems;
}
