import type { Expression } from '../../model/expression.js';
import { Call } from '../../model/expression.js';
import { formatInstance } from '../../model/address.js';
import type { Instance, Operation } from '../../model/topology.js';
import { member } from '../../model/value.js';
import type { Site } from '../binder.js';
import { isEmpty } from '../written/preview.js';
import { propertyOf, type Written } from '../written/written.js';

/** The plugin reads these from the node, whatever its type, when an operation lacks them. */
const ofAnyNode = new Set([
  'extra_packages',
  'galaxy_collections',
  'log_stdout',
  'store_facts',
  'ansible_external_venv',
  'kerberos_config',
]);

/** Properties of the plugin's own types that hold for each of their operations. */
const ofOwnNode = new Set([
  'additional_playbook_files',
  'ansible_playbook_executable_path',
  'module_path',
  'roles',
  'sensitive_keys',
]);

const taskPrefix = 'cloudify_ansible.tasks.';

/** `run`, for `cloudify_ansible.tasks.run`. */
export function shortTask(task: string): string | undefined {
  return task.startsWith(taskPrefix) ? task.slice(taskPrefix.length) : undefined;
}

/** The Ansible task that an operation is bound to, if it is one. */
export function taskOf({ implementation: it }: Operation): string | undefined {
  return it.kind === 'plugin' && it.plugin === 'ansible' ? shortTask(it.task) : undefined;
}

export function hasPluginType({ hierarchy }: Instance): boolean {
  return hierarchy.some((type) => type.startsWith('cloudify.nodes.ansible.'));
}

/** What an operation has for one of the plugin's arguments. It is null where it has nothing. */
export function argumentOf({ instance, operation }: Site, name: string): Written {
  const given = member(operation.inputs, name) ?? null;
  const value = configured(given, instance);
  const isShared = ofAnyNode.has(name) || (ofOwnNode.has(name) && hasPluginType(instance));
  if (isShared && isEmpty(value)) return propertyOf(instance, name);
  return {
    value,
    path: [name],
    locate: (rest = []) => operation.locate(['inputs', name, ...rest]),
  };
}

/** The instance and the name that a whole `get_attribute` reads. */
export function attributeRead(value: Expression): { of: string; name: string } | undefined {
  if (!(value instanceof Call) || value.name !== 'attribute') return undefined;
  const [of, name, ...rest] = value.args;
  const isWhole = typeof of === 'string' && typeof name === 'string' && rest.length === 0;
  return isWhole ? { of, name } : undefined;
}

/**
 * A Playbook node copies its settings to runtime properties as it starts, and `run_on_host` reads
 * them back. Going straight to the settings makes the playbook known at plan.
 */
function configured(value: Expression, instance: Instance): Expression {
  const read = attributeRead(value);
  if (read?.of !== formatInstance(instance.address)) return value;
  const copier = [...instance.operations.values()].find(
    (operation) => taskOf(operation) === 'set_playbook_config',
  );
  const copied = copier && member(copier.inputs, read.name);
  if (copied !== undefined) return copied;
  const isSetByNoTask = read.name !== 'sources' && hasPluginType(instance);
  return (isSetByNoTask ? member(instance.properties, read.name) : undefined) ?? value;
}
