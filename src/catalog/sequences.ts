import type { Instance, Operation, Relationship } from '../model/topology.js';

export type Phase = 'install' | 'update' | 'uninstall';

/** An operation at its place in a phase. */
export interface Scheduled {
  /** `create`, `validation.create`, `establish`. */
  readonly name: string;
  readonly fullName: string;
  readonly operation: Operation;
  readonly via?: { readonly relationship: Relationship; readonly side: 'source' | 'target' };
}

/** Cloudify's order. A name in brackets is an operation of each of the instance's relationships. */
const orders: Record<Phase, readonly string[]> = {
  install: [
    'validation.create',
    'precreate',
    'create',
    '(preconfigure)',
    'configure',
    '(postconfigure)',
    'start',
    'poststart',
    'monitoring.start',
    '(establish)',
  ],
  update: [
    'preupdate',
    'update',
    'postupdate',
    'update_config',
    'update_apply',
    'update_postapply',
  ],
  uninstall: [
    'validation.delete',
    'monitoring.stop',
    'prestop',
    'stop',
    '(unlink)',
    'delete',
    'postdelete',
  ],
};

export const sequencedOperations = Object.values(orders).flat().map(fullNameOf);

function fullNameOf(entry: string): string {
  if (entry.startsWith('('))
    return `cloudify.interfaces.relationship_lifecycle.${entry.slice(1, -1)}`;
  return `cloudify.interfaces.${entry.includes('.') ? entry : `lifecycle.${entry}`}`;
}

export type Schedule = Record<Phase, readonly Scheduled[]>;

export function scheduleOf(instance: Instance): Schedule {
  const phase = (name: Phase): Scheduled[] =>
    orders[name].flatMap((entry) =>
      entry.startsWith('(')
        ? relationshipOperations(instance, entry.slice(1, -1))
        : nodeOperation(instance, entry),
    );
  return { install: phase('install'), update: phase('update'), uninstall: phase('uninstall') };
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
