import { formatAddress } from '../model/address.js';
import { findCycles } from '../model/graph.js';
import { Ledger } from '../model/ledger.js';
import { isKnown } from '../model/secret.js';
import { objectKey, type State } from '../model/state.js';

/** Every way in which a state is unfit to be stored or trusted. */
export function integrityFaults(state: State): string[] {
  const faults: string[] = [];
  const seen = new Set<string>();
  for (const resource of state.resources) {
    const address = formatAddress(resource.address);
    const names = [objectKey(resource), ...(resource.deposed ? [] : [address])];
    if (names.some((name) => seen.has(name))) faults.push(`${address} is there twice.`);
    for (const name of names) seen.add(name);
    if (!isKnown(resource.object.value)) faults.push(`${address} has an unknown value.`);
  }
  const ledger = new Ledger(state);
  for (const cycle of findCycles(ledger.resources, (each) => ledger.dependenciesOf(each))) {
    const path = cycle.map(({ address }) => formatAddress(address)).join(' -> ');
    faults.push(`Its dependencies form a cycle: ${path}.`);
  }
  return faults;
}
