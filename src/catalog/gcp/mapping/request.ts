import { formatInstance } from '../../../model/address.js';
import { Call, unlabelled, type Expression } from '../../../model/expression.js';
import type { Instance, Operation } from '../../../model/topology.js';
import { mapOf, member } from '../../../model/value.js';
import type { Binding } from '../../cloud/bindings.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { Fields, type Notice } from '../../cloud/fields.js';
import { isSame } from '../../cloud/sameness.js';
import { lifecycle } from '../../declare/names.js';

export const plugin = 'gcp_plugin';

const creatingTask = /\.(create|add_peering|set_policy)$/;
/** The runtime properties by which the plugin's later tasks find what its first has made. */
const handles = new Set(['name', 'zone', 'selfLink', 'gcp_disk']);

function creationOf({ operations }: Instance): readonly [string, Operation] | undefined {
  for (const name of ['create', 'configure', 'start']) {
    const operation = operations.get(`${lifecycle}.${name}`);
    const it = operation?.implementation;
    const isCreation = it?.kind === 'plugin' && it.plugin === plugin && creatingTask.test(it.task);
    if (operation && isCreation) return [name, operation];
  }
  return undefined;
}

/**
 * The plugin reads the inputs of the creating operation, which default to the properties of the
 * same names. One that keeps its default goes by the property's name and place.
 */
export function requestOf(instance: Instance, notice: Notice): Fields {
  const [name, operation] = creationOf(instance) ?? [];
  if (name === undefined || !operation) return new Fields([]);
  const inputs = Object.entries(operation.inputs);
  const isDefault = ([key, value]: [string, Expression]): boolean =>
    isSame(value, member(instance.properties, key) ?? null);
  return new Fields(
    [
      {
        value: mapOf(inputs.filter(isDefault)),
        path: [],
        locate: (rest = []) => instance.locate(['properties', ...rest]),
      },
      {
        value: mapOf(inputs.filter((it) => !isDefault(it))),
        path: [name, 'inputs'],
        locate: (rest = []) => operation.locate(['inputs', ...rest]),
      },
    ],
    notice,
  );
}

/** Accepts what says again what the request says, as `config` answers for all of that. */
export function ignoreRepetitions(node: CloudNode): void {
  const { instance, properties, creation, bindings } = node;
  const [, operation] = creationOf(instance) ?? [];
  properties.ignore(...Object.keys(operation?.inputs ?? {}));
  creation.ignore(...creation.keys);
  for (const binding of bindings.all) {
    binding.inputs.ignore(...binding.inputs.keys.filter((key) => repeats(node, binding, key)));
  }
}

function repeats({ instance, bindings }: CloudNode, binding: Binding, key: string): boolean {
  const { inputs, relationship } = binding;
  const value = unlabelled(inputs.peek(key));
  if (value instanceof Call && value.name === 'attribute' && value.args.length === 2) {
    const [holder, name] = value.args;
    const isOwn = holder === formatInstance(instance.address) || holder === relationship?.target;
    if (isOwn && typeof name === 'string' && handles.has(name)) return true;
  }
  const earlier = bindings.all
    .slice(0, bindings.all.indexOf(binding))
    .filter((it) => it.relationship === relationship)
    .map((it) => it.inputs.peek(key));
  return [member(instance.properties, key) ?? null, ...earlier].some((it) => isSame(value, it));
}
