import type { Expression, ExpressionMap } from '../../model/expression.js';
import { releaseType } from '../../model/kubernetes.js';
import type { Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import { unknown } from '../../model/value.js';
import { accessOf } from '../kubernetes/connection.js';
import { providing, requiring } from '../kubernetes/prerequisites.js';
import { readFile } from '../kubernetes/source-file.js';
import type { MappedResource, MappingContext } from '../mapping.js';
import type { Binding } from '../mapping/bindings.js';
import { unignorable } from '../mapping/ignored-changes.js';
import { together } from '../mapping/together.js';
import { filledMembers, isEmpty, partAt } from '../written/preview.js';
import {
  earlyText,
  inside,
  mistyped,
  propertyOf,
  requireKeys,
  type Written,
} from '../written/written.js';
import { chartOf } from './chart.js';
import { flagInputs, flagsIn, secretsIn, type Flag } from './flags.js';
import { programOf } from './suppliers.js';

/** The inputs that each member of `resource_config` feeds. */
const inputsByField = new Map([
  ['name', ['name']],
  ['chart', ['chart', 'chart_files', 'repository']],
  ['values_file', ['values']],
  ['set_values', ['set']],
  ['flags', ['flags', 'namespace']],
]);

/** These flags become inputs of their own. */
const takenFlags = new Set(['namespace', 'values', 'repo']);

export async function releaseOf(
  instance: Instance,
  start: Binding,
  isExternal: boolean,
  context: MappingContext,
): Promise<MappedResource> {
  const config = propertyOf(instance, 'resource_config');
  requireKeys(config, [...inputsByField.keys()]);
  const name = inside(config, 'name');
  if (isEmpty(name.value)) throw mistyped(name, 'text');
  const flags = flagsIn(inside(config, 'flags'), inside(start.inputs, 'flags'));
  const flag = (wanted: string): Flag | undefined => flags.findLast((it) => it.name === wanted);
  const namespace = flag('namespace')?.value.value ?? null;
  const [chart, contents, { connection, credentials }, ignoreChanges] = await together(
    () =>
      isExternal ? undefined : chartOf(instance, inside(config, 'chart'), flag('repo'), context),
    () => (isExternal ? {} : contentsOf(config, flags, context)),
    () => accessOf(instance, propertyOf(instance, 'client_config'), context),
    () => ignoredInputs(instance),
  );
  const inputs = filledMembers({
    name: name.value,
    namespace,
    helm: programOf(instance, context),
    timeout: propertyOf(instance, 'max_sleep_time').value,
  });
  const makesNamespace = !isExternal && flag('create-namespace') !== undefined;
  return {
    mode: isExternal ? 'data' : 'managed',
    type: releaseType,
    part: '',
    inputs: { ...inputs, ...chart?.inputs, ...contents },
    connection,
    ignoreChanges: ignoreChanges.filter(
      ([it]) => it !== 'chart_files' || chart?.inputs.chart_files,
    ),
    sensitive: [...credentials, ...secretsIn([...flags, ...(chart?.repository?.flags ?? [])])],
    // Only the rendered chart shows which definitions of custom resources it brings or needs.
    provides: [
      'CustomResourceDefinition/?',
      ...(makesNamespace ? providing('Namespace', namespace) : []),
    ],
    requires: [
      ...requiring('Namespace', namespace),
      ...requiring('CustomResourceDefinition', unknown),
    ],
    locate: ([input] = []) => {
      const [field] = [...inputsByField].find(([, fed]) => fed.includes(String(input))) ?? [];
      return field ? config.locate([field]) : instance.locate([]);
    },
  };
}

async function contentsOf(
  config: Written,
  flags: readonly Flag[],
  context: MappingContext,
): Promise<ExpressionMap> {
  const files = [
    inside(config, 'values_file'),
    ...flags.filter(({ name }) => name === 'values').map(({ value }) => value),
  ];
  const values: Expression[] = [];
  for (const file of files.filter(({ value }) => !isEmpty(value))) {
    const paths = earlyText(file)?.split(',');
    if (!paths) values.push(unknown);
    for (const path of paths ?? []) values.push(await readFile(path, file, context));
  }
  return filledMembers({
    values,
    set: partAt(config.value, 'set_values'),
    flags: flagInputs(flags.filter(({ name }) => !takenFlags.has(name))),
  });
}

function ignoredInputs(instance: Instance): Path[] {
  return instance.lifecycle.ignoreChanges.flatMap((path): Path[] => {
    const [property, field, ...rest] = path;
    if (property === undefined) return [[]];
    if (property === 'max_sleep_time') return [['timeout']];
    const fed =
      field === undefined ? [...inputsByField.values()].flat() : inputsByField.get(String(field));
    if (property === 'resource_config' && fed && (rest.length === 0 || field === 'set_values')) {
      return fed.map((input) => [input, ...rest]);
    }
    throw unignorable(
      instance,
      path,
      'Name a member of resource_config, such as resource_config.set_values.',
    );
  });
}
