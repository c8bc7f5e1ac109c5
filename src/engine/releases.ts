import { formatAddress } from '../model/address.js';
import type { Ledger } from '../model/ledger.js';
import { objectKey } from '../model/state.js';
import { step, type Step } from './step.js';

/**
 * A step for each update that lets go of something first. It comes before the update, and before
 * the deletion of any of its dependencies. By the update's address.
 */
export function releaseFirst(
  ledger: Ledger,
  makes: ReadonlyMap<string, Step>,
  unmakes: ReadonlyMap<string, Step>,
): Map<string, Step> {
  const releases = new Map<string, Step>();
  for (const [address, make] of makes) {
    const stored = ledger.current(address);
    if (make.kind !== 'make' || !make.change.releasesFirst || !stored) continue;
    const release = step({ kind: 'release', change: make.change });
    releases.set(address, release);
    make.needs.push(release);
    for (const dependency of ledger.dependenciesOf(stored)) {
      unmakes.get(objectKey(dependency))?.needs.push(release);
      // The old link serves until its target's successor is there.
      const successor = makes.get(formatAddress(dependency.address));
      if (successor?.kind === 'make' && successor.change.createFirst) release.needs.push(successor);
    }
  }
  return releases;
}
