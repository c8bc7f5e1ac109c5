import { operationOrders, type Phase } from '../model/script-program.js';
import type { Instance, Operation, Relationship } from '../model/topology.js';
import { operationsOf } from './instance-operations.js';

/** An operation at its place in a phase. */
export interface Scheduled {
  /** `create`, `validation.create`, `establish`. */
  readonly name: string;
  readonly fullName: string;
  readonly operation: Operation;
  readonly via?: { readonly relationship: Relationship; readonly side: 'source' | 'target' };
}

/** The full names of the operations that install, update and uninstall run. */
export const installOperations = Object.values(operationOrders).flat().map(fullNameOf);

function fullNameOf(entry: string): string {
  if (entry.startsWith('('))
    return `cloudify.interfaces.relationship_lifecycle.${entry.slice(1, -1)}`;
  return `cloudify.interfaces.${entry.includes('.') ? entry : `lifecycle.${entry}`}`;
}

export type Schedule = Record<Phase, readonly Scheduled[]>;

const nothingScheduled: Schedule = { install: [], update: [], uninstall: [] };

export function scheduleOf(instance: Instance): Schedule {
  const hasNone = instance.relationships.every(
    (it) => it.sourceOperations.size + it.targetOperations.size === 0,
  );
  if (hasNone && instance.operations.size === 0) return nothingScheduled;
  const phase = (name: Phase): Scheduled[] => inOrder(instance, operationOrders[name]);
  return { install: phase('install'), update: phase('update'), uninstall: phase('uninstall') };
}

/** Takes entries as `operationOrders` has them, and gives those that the instance implements. */
export function inOrder(instance: Instance, entries: readonly string[]): Scheduled[] {
  return entries.flatMap((entry) =>
    entry.startsWith('(')
      ? relationshipOperations(instance, entry.slice(1, -1))
      : nodeOperation(instance, entry),
  );
}

/** Whether it has something to run that no install, update or uninstall does. */
export function hasErrands(instance: Instance): boolean {
  return operationsOf(instance).some(
    ([name, { task }]) => task && !installOperations.includes(name),
  );
}

export function operationsIn({ install, update, uninstall }: Schedule): Scheduled[] {
  return [...install, ...update, ...uninstall];
}

export function filterSchedule(schedule: Schedule, keep: (it: Scheduled) => boolean): Schedule {
  const { install, update, uninstall } = schedule;
  return {
    install: install.filter(keep),
    update: update.filter(keep),
    uninstall: uninstall.filter(keep),
  };
}

function nodeOperation(instance: Instance, name: string): Scheduled[] {
  const fullName = fullNameOf(name);
  const operation = instance.operations.get(fullName);
  return operation ? [{ name, fullName, operation }] : [];
}

/** One target after another in declared order, and the other way round for `unlink`. */
function relationshipOperations({ relationships }: Instance, name: string): Scheduled[] {
  const fullName = fullNameOf(`(${name})`);
  return (name === 'unlink' ? relationships.toReversed() : relationships).flatMap((relationship) =>
    (['source', 'target'] as const).flatMap((side) => {
      const operation = relationship[`${side}Operations`].get(fullName);
      return operation ? [{ name, fullName, operation, via: { relationship, side } }] : [];
    }),
  );
}
