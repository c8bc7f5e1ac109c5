import type { Instance, Operation, Operations } from '../model/topology.js';

/** An instance's own operations, and those on either side of each of its relationships. */
export function operationsOf({
  operations,
  relationships,
}: Instance): [name: string, operation: Operation][] {
  const ofLinks = relationships.flatMap((it) => [it.sourceOperations, it.targetOperations]);
  return [operations, ...ofLinks].flatMap((all) => [...all]);
}

/** Changes each of those sets. `known` has the answers so far, as a node's instances share them. */
export function withOperations(
  instance: Instance,
  change: (operations: Operations) => Operations,
  known: Map<Operations, Operations>,
): Instance {
  const changed = (operations: Operations): Operations => {
    const found = known.get(operations) ?? change(operations);
    known.set(operations, found);
    return found;
  };
  return {
    ...instance,
    operations: changed(instance.operations),
    relationships: instance.relationships.map((relationship) => ({
      ...relationship,
      sourceOperations: changed(relationship.sourceOperations),
      targetOperations: changed(relationship.targetOperations),
    })),
  };
}
