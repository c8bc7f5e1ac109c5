import { formatAddress } from '../model/address.js';
import { reachable, reversed } from '../model/graph.js';
import { isEffective, type Change, type Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';

/**
 * The changes of a fresh plan that a driver would only plan in the same way again: nothing that they
 * rest on was unknown, and nothing that they come after changes before their turn.
 */
export function standingChanges({ changes }: Plan, { resources }: Desired): Set<Change> {
  const dependents = reversed([...resources.keys()], (it) => resources.get(it)?.dependencies ?? []);
  const changed = changes.filter(isEffective).map(({ address }) => formatAddress(address));
  const downstream = reachable(
    changed.flatMap((address) => [...dependents(address)]),
    dependents,
  );
  return new Set(
    changes.filter(
      ({ action, isPartial, address }) =>
        (action === 'create' || action === 'update') &&
        !isPartial &&
        !downstream.has(formatAddress(address)),
    ),
  );
}
