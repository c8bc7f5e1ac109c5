import { failure } from './diagnostic.js';
import type { PureFunction } from './expression.js';
import { clusterSetting } from './kubernetes-client.js';
import { pythonFields, pythonFieldsOfEach } from './kubernetes-fields.js';
import { stateResources } from './module/resources.js';
import { formatPath, valueAt, type Path } from './path.js';
import { pythonText } from './python-text.js';
import { conceal, isMarked, isNull, lift, reveal } from './secret.js';
import { stackOutputs } from './stack-outputs.js';
import { stringFunctions } from './string-functions.js';
import { utilityFunctions } from './utility-functions.js';
import { describeKind, isMap, mapOf, meaningOf, unknown, Unknown, type Value } from './value.js';

/** The functions that need nothing but their arguments. */
export const pureFunctions: ReadonlyMap<string, PureFunction> = new Map<string, PureFunction>([
  ['input', ([, value = null]) => value],
  // In a resource's `late`, state keeps this one's value and not the way to it.
  ['pin', ([value = null]) => value],
  ['conceal', ([value = null]) => conceal(value)],
  // A credential that is new on each run, and what plans compare in its place.
  ['renewed', ([fresh = null]) => conceal(fresh)],
  ['select', ([value = null, ...steps]) => select(value, steps)],
  ['lookup', ([value = null, ...steps]) => follow(value, steps) ?? null],
  ['coalesce', (args) => args.find((argument) => !isNull(argument)) ?? null],
  ['required', required],
  ['concat', (args) => lift(args, (parts) => parts.map(pythonText).join(''))],
  ['merge', merge],
  ['terraform_resources', stateResources],
  ['kubernetes_fields', ([object = null]) => pythonFields(object)],
  ['kubernetes_objects', ([objects = null]) => pythonFieldsOfEach(objects)],
  ['kubernetes_setting', clusterSetting],
  ['stack_outputs', stackOutputs],
  ...stringFunctions,
  ...utilityFunctions,
]);

export function select(value: Value, steps: readonly Value[]): Value {
  const found = follow(value, steps);
  if (found !== undefined) return found;
  const where = steps.some(isMarked) ? 'a sensitive key' : formatPath(pathOf(steps));
  throw failure('missing-key', `There is nothing at ${where} in ${describeKind(value)}.`);
}

function follow(value: Value, steps: readonly Value[]): Value | undefined {
  const plain = steps.map((step) => reveal(step).value);
  const isSettled = !plain.some((step) => step instanceof Unknown);
  const found = isSettled ? valueAt(value, pathOf(plain)) : lift([value, unknown], () => null);
  return found !== undefined && steps.some(isMarked) ? conceal(found) : found;
}

function pathOf(steps: readonly Value[]): Path {
  return steps.map(meaningOf).map((step) => {
    if (typeof step === 'string' || typeof step === 'number') return step;
    throw failure('invalid-argument', `A path takes keys and indexes, not ${describeKind(step)}.`);
  });
}

/** `required(value, message)` is the value, unless that is null. */
function required([value = null, message = null]: readonly Value[]): Value {
  if (isNull(value)) throw failure('unknown-attribute', pythonText(message));
  return value;
}

/** Shallow, and later wins. Members stay as they are, so one secret does not hide the others. */
function merge(args: readonly Value[]): Value {
  const join = (maps: readonly Value[]): Value =>
    mapOf(
      maps.flatMap((map) => {
        if (isMap(map)) return Object.entries(map);
        throw failure('invalid-argument', `merge takes maps, not ${describeKind(map)}.`);
      }),
    );
  return args.every(isMap) ? join(args) : lift(args, join);
}
