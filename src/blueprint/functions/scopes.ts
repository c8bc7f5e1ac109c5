import type { Locate } from '../../model/diagnostic.js';
import type { Expression } from '../../model/expression.js';
import type { Operations } from '../../model/topology.js';
import type { Blueprint } from '../blueprint.js';
import { limitExceeded, limits } from '../../model/limits.js';
import { writtenCounts } from '../scaling/counts.js';
import type { Checking } from '../syntax/version.js';
import { checkFunctions, type Roles } from './references.js';

/** Checks the functions of each node, and those in `unscoped`, which belong to no node. */
export function checkAllFunctions(
  { inputs, nodes }: Pick<Blueprint, 'inputs' | 'nodes'>,
  unscoped: Expression,
  checking: Checking,
): void {
  // A type's default is shared by its nodes, so a small file can stand for any number of values.
  const limit = limits.nodeValues + limits.valuesPerNode * nodes.size;
  let seen = 0;
  let locate: Locate | undefined;
  const count = (values: number): void => {
    if ((seen += values) > limit) throw limitExceeded(limit, 'values in the nodes', locate);
  };
  const declared = { ...checking, inputs, nodes, count };
  const checkOperations = (operations: Operations, roles: Roles): void => {
    for (const operation of operations.values()) checkFunctions(operation.inputs, roles, declared);
  };

  for (const node of nodes.values()) {
    const { name, properties, providerSettings = null, lifecycle, counts } = node;
    locate = node.locate;
    const own = [properties, providerSettings, lifecycle, writtenCounts(counts)];
    checkFunctions(own, { SELF: name }, declared);
    checkOperations(node.operations, { SELF: name });
    for (const { target, sourceOperations, targetOperations } of node.relationships) {
      checkOperations(sourceOperations, { SOURCE: name, TARGET: target });
      checkOperations(targetOperations, { SOURCE: name, TARGET: target });
    }
  }
  checkFunctions(unscoped, {}, declared);
}
