import { formatAddress } from '../model/address.js';
import { diagnosticsOf } from '../model/diagnostic.js';
import { evaluate, fold, type Scope } from '../model/evaluation.js';
import {
  Call,
  mapOperands,
  termsOf,
  type Expression,
  type ExpressionMap,
} from '../model/expression.js';
import type { Change } from '../model/plan.js';
import { mapMembers } from '../model/value.js';
import type { Planning } from './planning.js';
import { about, driverOf } from './run.js';
import { storedScope } from './scope.js';

/** A resource's `late` as state keeps it: each `pin` gives way to the value that it has now. */
export function pinned(late: ExpressionMap, scope: Scope): ExpressionMap {
  const pin = (expression: Expression): Expression =>
    expression instanceof Call && expression.name === 'pin'
      ? evaluate(expression, scope)
      : mapOperands(expression, pin);
  return fold(mapMembers(late, pin));
}

/**
 * Readies a change that deletes an object. A secret that the deletion will need must be there now,
 * and a deletion that has failed before takes up the blueprint's repairs.
 */
export function prepareTeardown(
  { run, desired, ledger, problems }: Planning,
  change: Change,
): Change {
  const deletes = change.action === 'delete' || change.action === 'replace';
  const stored = deletes && change.prior ? ledger.find(change.prior.key) : undefined;
  const teardown = stored && driverOf(run, stored.connection.driver).teardown;
  if (!stored || !teardown) return change;

  for (const term of termsOf(teardown.reads(stored.late))) {
    if (!(term instanceof Call) || term.name !== 'get_secret') continue;
    try {
      evaluate(term, storedScope(run, ledger, stored));
    } catch (thrown) {
      problems.push(...diagnosticsOf(thrown).map((found) => about(stored, found)));
    }
  }
  const declared = stored.deleteFailed
    ? desired.resources.get(formatAddress(stored.address))
    : undefined;
  if (!declared) return change;
  const { late, mended } = teardown.mend(stored.late, declared.late);
  ledger.put({ ...stored, late });
  return { ...change, mended };
}
