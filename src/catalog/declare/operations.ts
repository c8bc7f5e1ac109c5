import type {
  InterfaceDeclarations,
  OperationDeclaration,
  PropertyDeclarations,
  RelationshipDeclaration,
} from '../../model/library.js';
import { mapMembers, mapOf } from '../../model/value.js';
import { connectedTo, relationshipLifecycle } from './names.js';
import { words } from './properties.js';

/** The operations of one interface. */
export type Operations = InterfaceDeclarations[string];

/**
 * Binds operations to the functions of one module, all with the same inputs. In
 * `'create start=attach'`, `create` runs the function of that name and `start` runs `attach`.
 */
export type Tasks = (bindings: string, inputs?: PropertyDeclarations) => Operations;

/** `module` is the plugin's name followed by a Python module. */
export function tasksOf(module: string): Tasks {
  return (bindings, inputs) =>
    mapOf(
      words(bindings).map((binding) => {
        const [operation = binding, task = operation] = binding.split('=');
        const implementation = `${module}.${task}`;
        return [operation, inputs ? { implementation, inputs } : implementation];
      }),
    );
}

/** A relationship whose operations run on its source. */
export function onSource(operations: Operations, from = connectedTo): RelationshipDeclaration {
  return { from, sourceInterfaces: { [relationshipLifecycle]: operations } };
}

/** A relationship whose operations run on its target. */
export function onTarget(operations: Operations, from = connectedTo): RelationshipDeclaration {
  return { from, targetInterfaces: { [relationshipLifecycle]: operations } };
}

export function implementationOf(operation: OperationDeclaration): string {
  return typeof operation === 'string' ? operation : operation.implementation;
}

/** Adds operations to interfaces. An operation that both have is replaced. */
export function overlay(
  base: InterfaceDeclarations,
  additions: InterfaceDeclarations = {},
): InterfaceDeclarations {
  return mapMembers({ ...base, ...additions }, (operations, name) => ({
    ...base[name],
    ...operations,
  }));
}

/** Binds workflows to the functions of one module, in the notation of `Tasks`. */
export function workflowsOf(
  module: string,
  ...bindings: readonly string[]
): { readonly [name: string]: string } {
  return mapMembers(tasksOf(module)(bindings.join(' ')), implementationOf);
}
