import { formatAddress, type ResourceAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import { isEffective, type Change } from '../model/plan.js';
import type { Resource } from '../model/resource.js';
import { objectKey, type StoredResource } from '../model/state.js';
import { blankChange } from './change.js';
import type { Planning } from './planning.js';
import type { Case } from './proposal.js';

/**
 * What becomes of a declared resource under a focus, given the changes of its dependencies: it is
 * planned as ever, passed over as it does not exist, or kept by the change that this gives.
 */
export function underFocus(
  planning: Planning,
  changes: ReadonlyMap<string, Change>,
  resource: Resource,
): 'plan' | 'pass' | Change {
  const { desired, ledger } = planning;
  const { focus } = planning.selection;
  if (!focus) return 'plan';
  if (!focus(resource.address)) {
    const stored = ledger.current(formatAddress(resource.address));
    if (!stored) return 'pass';
    if (!followsChange(planning, changes, resource, stored)) return hold(stored);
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

/** The change that keeps a watched resource, if nothing is wrong with it and `change` is an edit's. */
export function holdIfOnlyEdited(
  planning: Planning,
  changes: ReadonlyMap<string, Change>,
  { resource, subject: { address }, inputs }: Case,
  change: Change,
): Change | undefined {
  const { ledger, refresher, selection } = planning;
  if (!selection.watched?.has(address) || selection.replaced.has(address)) return undefined;
  const stored = ledger.current(address);
  if (!stored || stored.tainted || refresher.drift.has(objectKey(stored))) return undefined;
  if (followsChange(planning, changes, resource, stored)) return undefined;
  const isEdited = change.reason?.kind === 'relocated' || !sameValue(inputs, stored.object.inputs);
  return isEdited ? hold(stored) : undefined;
}

/**
 * Whether a plan takes away instances that its focus is on. A deposed object is no instance, and
 * what is deleted outside the focus is only in a replacement's way.
 */
export function scalesIn(
  changes: readonly Change[],
  focus: (address: ResourceAddress) => boolean,
): boolean {
  return changes.some(
    ({ action, address, prior }) => action === 'delete' && !prior?.deposed && focus(address),
  );
}

function followsChange(
  { desired, ledger, selection: { focus } }: Planning,
  changes: ReadonlyMap<string, Change>,
  resource: Resource,
  stored: StoredResource,
): boolean {
  return [...resource.dependencies, ...Object.keys(stored.dependencies)].some((address) => {
    const declared = desired.resources.get(address);
    const leaving = declared ? undefined : ledger.current(address);
    if (leaving) return focus?.(leaving.address);
    const change = changes.get(address);
    return change !== undefined && isEffective(change) && !declared?.isErrand;
  });
}

function hold(stored: StoredResource): Change {
  const blank = blankChange(stored.address, stored.connection.driver, stored);
  return { ...blank, planned: stored.object, protect: stored.protect, isHeld: true };
}
