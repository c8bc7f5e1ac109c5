import { warning, type Diagnostic } from '../../../model/diagnostic.js';
import type { ResourceObject } from '../../../model/driver.js';
import { textAt } from '../objects/fields.js';
import { isPreexisting } from '../objects/record.js';
import { describeRelease, releaseNameOf } from './inputs.js';
import type { Revision } from './storage.js';

/**
 * Whether a release that was ours has given way to another of its name. Upgrades and rollbacks
 * carry `first_deployed` over, and only an install sets it.
 */
export function isSupplanted(last: ResourceObject, { record }: Revision): boolean {
  const ours = textAt(last.value, 'status', 'info', 'first_deployed');
  if (ours === undefined || isPreexisting(last)) return false;
  return Date.parse(ours) !== Date.parse(textAt(record, 'info', 'first_deployed') ?? '');
}

export function supplantedWarning({ inputs }: ResourceObject): Diagnostic {
  const release = describeRelease(releaseNameOf(inputs));
  const message = `The ${release} was uninstalled and installed anew by someone else, so it will not be uninstalled.`;
  return warning('release-recreated', message);
}
