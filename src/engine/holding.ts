import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { isEffective, type Change } from '../model/plan.js';
import type { Resource } from '../model/resource.js';
import { blankChange } from './change.js';
import type { Planning } from './planning.js';

/**
 * What becomes of a declared resource under a focus, given the changes of its dependencies: it is
 * planned as ever, passed over as it does not exist, or kept by the change that this gives.
 */
export function underFocus(
  { desired, ledger, selection: { focus } }: Planning,
  changes: ReadonlyMap<string, Change>,
  resource: Resource,
): 'plan' | 'pass' | Change {
  if (!focus) return 'plan';
  const stored = ledger.current(formatAddress(resource.address));
  const isChanging = (address: string): boolean => {
    const declared = desired.resources.get(address);
    const leaving = declared ? undefined : ledger.current(address);
    if (leaving) return focus(leaving.address);
    const change = changes.get(address);
    return change !== undefined && isEffective(change) && !declared?.isErrand;
  };
  if (!focus(resource.address)) {
    if (!stored) return 'pass';
    if (![...resource.dependencies, ...Object.keys(stored.dependencies)].some(isChanging)) {
      const blank = blankChange(resource.address, stored.connection.driver, stored);
      return { ...blank, planned: stored.object, protect: stored.protect, isHeld: true };
    }
  }
  const missing = resource.dependencies.find((address) => {
    const needed = desired.resources.get(address)?.address;
    return needed && !focus(needed) && !ledger.current(address);
  });
  if (missing === undefined || resource.isErrand) return 'plan';
  throw failure('not-applied', `It needs ${missing}, which has not been applied.`, {
    hint: 'Apply first.',
  });
}
