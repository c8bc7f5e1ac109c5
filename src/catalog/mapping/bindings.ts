import { failure } from '../../model/diagnostic.js';
import { sameExpression } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import type { Instance, Operation } from '../../model/topology.js';
import { lifecycle } from '../declare/names.js';
import type { Mapped } from '../mapping.js';
import { installOperations } from '../sequences.js';
import { isEmpty, partAt } from '../written/preview.js';
import { requireKeys, type Written } from '../written/written.js';

/** An operation that is bound to one of a plugin's tasks. */
export interface Binding {
  /** The last word of the operation's name. */
  readonly name: string;
  /** The name of the task's function. */
  readonly task: string;
  readonly inputs: Written;
}

/** What a mapping stands in for, as the names of tasks. */
export interface Roles {
  readonly create: RegExp;
  readonly update?: RegExp;
  readonly delete: RegExp;
}

const shortNames = new Map(installOperations.map((it) => [it, it.replace(`${lifecycle}.`, '')]));

export function functionOf(task: string): string {
  return task.slice(task.lastIndexOf('.') + 1);
}

/** The bindings to a plugin that apply and destroy would run. */
export function bindingsOf({ operations }: Instance, plugin: string): Binding[] {
  const bindings: Binding[] = [];
  for (const [fullName, operation] of operations) {
    const { implementation } = operation;
    if (implementation.kind !== 'plugin' || implementation.plugin !== plugin) continue;
    const name = shortNames.get(fullName);
    if (name === undefined) continue;
    const task = functionOf(implementation.task);
    bindings.push({ name, task, inputs: inputsOf(name, operation) });
  }
  return bindings;
}

function inputsOf(name: string, { inputs, locate }: Operation): Written {
  return {
    value: inputs,
    path: [name, 'inputs'],
    locate: (rest = []) => locate(['inputs', ...rest]),
  };
}

/** The binding that creates, if a resource can take its place in the lifecycle. */
export function creationIn(
  bindings: readonly Binding[],
  roles: Roles,
): (Binding & { readonly name: Mapped['standsFor'] }) | undefined {
  const creation = bindings.find(({ task }) => roles.create.test(task));
  if (!creation) return undefined;
  const { name } = creation;
  if (name === 'create' || name === 'configure' || name === 'start') return { ...creation, name };
  throw misplaced(creation);
}

/**
 * Refuses a task that changes something at another moment, or on other terms, than the resource
 * will. `accepted` are the inputs that the creation takes.
 */
export function requireUsualBindings(
  bindings: readonly Binding[],
  creation: Binding,
  roles: Roles,
  accepted: readonly string[],
): void {
  requireKeys(creation.inputs, accepted);
  for (const binding of bindings.filter(({ name }) => name !== creation.name)) {
    const { name, task, inputs } = binding;
    const isMisplaced =
      roles.create.test(task) ||
      (roles.update?.test(task) && name !== 'update') ||
      (roles.delete.test(task) && name !== 'delete' && name !== 'stop');
    if (isMisplaced) throw misplaced(binding);
    if (isEmpty(inputs.value)) continue;
    const repeated = accepted.filter((key) => isRepeated(inputs, creation.inputs, key));
    requireKeys(inputs, repeated);
  }
}

function isRepeated(one: Written, other: Written, key: string): boolean {
  const [first = null, second = null] = [one, other].map(({ value }) => partAt(value, key));
  return !isEmpty(first) && sameExpression(fold(first), fold(second));
}

function misplaced({ name, task, inputs }: Binding): Error {
  return failure('unsupported-operation', `The task ${task} is not supported as ${name}.`, {
    ...inputs.locate(),
    hint: 'Give each object or release a node of its own, with the operations of its type.',
  });
}

/** A destroy deletes every resource, which a blueprint without the plugin's task does not ask for. */
export function requireDeletion(
  instance: Instance,
  bindings: readonly Binding[],
  roles: Roles,
): void {
  if (bindings.some(({ task }) => roles.delete.test(task))) return;
  const message = "A node whose delete is not the plugin's own is not supported.";
  throw failure('unsupported-operation', message, {
    ...instance.locate(['interfaces', lifecycle, 'delete']),
    hint: 'Restore it, and move a script to stop or postdelete. To guard the object, set lifecycle.protect.',
  });
}

/** A resource cannot take the place of a task that runs for a relationship. */
export function refuseRelationshipTasks(
  { relationships }: Instance,
  plugin: string,
  allowed?: string,
): void {
  for (const { sourceOperations, targetOperations } of relationships) {
    for (const { implementation: it, locate } of [
      ...sourceOperations.values(),
      ...targetOperations.values(),
    ]) {
      if (it.kind !== 'plugin' || it.plugin !== plugin || functionOf(it.task) === allowed) continue;
      const message = `The task ${functionOf(it.task)} is not supported in a relationship.`;
      throw failure('unsupported-operation', message, locate());
    }
  }
}
