import { compareText, sameValue } from '../model/equality.js';
import type { Change, ChildChange } from '../model/plan.js';
import { concealAt, isKnown, reveal } from '../model/secret.js';
import { driverOf, type Run } from './run.js';

/** Adds the changes of the objects that a resource holds. */
export function withChildren(run: Run, change: Change): Change {
  const { address, action, prior, planned } = change;
  const driver = driverOf(run, change.driver);
  if (!driver.children || address.mode === 'data' || action === 'forget') return change;
  const before = prior && driver.children(address.type, prior.value);
  const after = planned && driver.children(address.type, planned.value);
  // Objects that cannot be listed yet have not therefore been removed.
  if (planned && after?.size === 0 && !isKnown(planned.value) && action === 'update') return change;

  const parts = [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])];
  const children = parts.toSorted(compareText).map((part): ChildChange => {
    const [was, is] = [before?.get(part), after?.get(part)];
    const child = { ...address, type: (is ?? was)?.type ?? address.type, part };
    if (!was || !is) {
      const sides = { before: was?.value ?? null, after: is?.value ?? null };
      return { address: child, action: is ? 'create' : 'delete', ...sides };
    }
    const isSame = isKnown(is.value) && sameValue(was.value, is.value);
    return {
      address: child,
      action: action === 'replace' ? action : isSame ? 'no-op' : 'update',
      before: concealAt(was.value, reveal(is.value).paths),
      after: is.value,
    };
  });
  return children.length === 0 ? change : { ...change, children };
}
