import type { ResourceAddress } from '../model/address.js';
import type { Change } from '../model/plan.js';
import { objectKey, type StoredResource } from '../model/state.js';

/** A change that does nothing, to be filled in. */
export function blankChange(
  address: ResourceAddress,
  driver: string,
  prior: StoredResource | null,
): Change {
  return {
    address,
    driver,
    action: 'no-op',
    prior: prior && {
      key: objectKey(prior),
      value: prior.object.value,
      deposed: prior.deposed,
      protect: prior.protect,
    },
    planned: null,
    reason: null,
    replacePaths: [],
    createFirst: false,
    awaits: [],
    previewed: false,
    isPartial: false,
    mended: [],
    protect: false,
    children: [],
  };
}
