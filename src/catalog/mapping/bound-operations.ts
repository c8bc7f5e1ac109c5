import { TopoplanError } from '../../model/diagnostic.js';
import type { Instance, Operation, Operations, Relationship } from '../../model/topology.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { scriptBinder } from '../script/binder.js';

/** Gives each operation that a binder covers its task or its refusal, and drops the needless. */
export async function bindOperations(
  instance: Instance,
  binders: readonly Binder[],
  context: MappingContext,
): Promise<Instance> {
  const bindAll = async (
    operations: Operations,
    owner: Instance,
    relationship?: Relationship,
  ): Promise<Operations> => {
    if (operations.size === 0) return operations;
    const bound = new Map<string, Operation>();
    for (const [name, operation] of operations) {
      const site = { instance, owner, name, operation, relationship };
      const result = await bindOne(site, binders, context);
      if (result) bound.set(name, result);
    }
    return bound;
  };
  const relationships: Relationship[] = [];
  for (const link of instance.relationships) {
    const { sourceOperations: source, targetOperations: target } = link;
    relationships.push(
      source.size + target.size === 0
        ? link
        : {
            ...link,
            sourceOperations: await bindAll(source, instance, link),
            targetOperations: await bindAll(target, context.instanceAt(link.target), link),
          },
    );
  }
  return { ...instance, operations: await bindAll(instance.operations, instance), relationships };
}

async function bindOne(
  site: Site,
  binders: readonly Binder[],
  context: MappingContext,
): Promise<Operation | undefined> {
  const { operation } = site;
  const { implementation: it } = operation;
  // There is no agent to install, and nothing else needs one.
  if (it.kind === 'plugin' && it.plugin === 'agent') return undefined;
  const binder =
    it.kind === 'plugin'
      ? [scriptBinder, ...binders].find((each) => each.plugin === it.plugin && each.covers(it.task))
      : scriptBinder;
  if (!binder) return operation;
  const rebind: Operation['rebind'] = (inputs) =>
    bindOne({ ...site, operation: { ...operation, inputs } }, binders, context);
  try {
    const task = await binder.bind(site, context);
    return task ? { ...operation, task, rebind } : undefined;
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    const refusal = thrown.diagnostics.map((found) => ({ ...operation.locate(), ...found }));
    return { ...operation, refusal, rebind };
  }
}
