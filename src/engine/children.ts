import type { Change } from '../model/plan.js';
import { driverOf, type Run } from './run.js';

/** Adds the changes of the objects that a resource holds. */
export function withChildren(run: Run, change: Change): Change {
  if (change.address.mode === 'data' || change.action === 'forget') return change;
  const children = driverOf(run, change.driver).children?.(change) ?? [];
  return children.length === 0 ? change : { ...change, children };
}
