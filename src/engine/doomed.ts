import { formatAddress, outermostNode } from '../model/address.js';
import { warning } from '../model/diagnostic.js';
import type { App } from '../model/fleet.js';
import { reachable } from '../model/graph.js';
import type { Change, Goal } from '../model/plan.js';
import type { StoredResource } from '../model/state.js';
import { hasLeft } from './departures.js';
import { defer, type Planning } from './planning.js';
import { storedDependents } from './selection.js';
import { clusterIsUnreachable } from './unreachable.js';

/** The stored objects that the plan covers and does not keep. None is needed by one it leaves out. */
export function findDoomed(
  planning: Planning,
  goal: Goal,
  changes: ReadonlyMap<string, Change>,
): StoredResource[] {
  const { run, desired, ledger, selection } = planning;
  const replaced = [...changes].filter(([, { action }]) => action === 'replace');
  const inTheWay = storedDependents(
    ledger,
    replaced.map(([address]) => address),
  );
  const isKept = ({ address, deposed }: StoredResource): boolean =>
    goal === 'converge' && !deposed && desired.resources.has(formatAddress(address));
  const isCovered = (stored: StoredResource): boolean => {
    const address = formatAddress(stored.address);
    if (selection.covered.has(address)) return true;
    return !isKept(stored) && inTheWay.has(address) && !selection.excluded.has(address);
  };
  const candidates = ledger.resources.filter((stored) => isCovered(stored) && !isKept(stored));
  if (goal === 'inspect') return candidates;

  const leftOut = neededBy(planning, (stored) => !isCovered(stored));
  for (const { address } of candidates.filter((stored) => leftOut.has(stored))) {
    const message = 'It is not deleted, as something that this plan leaves out depends on it.';
    const diagnostic = warning('still-needed', message, { address: formatAddress(address) });
    if (address.mode === 'managed') run.emit({ kind: 'diagnostic', diagnostic });
  }
  const doomed = candidates.filter((stored) => !leftOut.has(stored));
  if (goal === 'converge') deferDepartures(planning, changes, doomed);
  return withholdNeeded(planning, doomed);
}

/** Those that are not deferred, and that nothing deferred depends on. The others are deferred too. */
export function withholdNeeded(
  planning: Planning,
  doomed: readonly StoredResource[],
): StoredResource[] {
  const { deferred, unreachable } = planning;
  for (const { address } of doomed) {
    if (unreachable.has(address.instance.cluster ?? ''))
      defer(planning, address, clusterIsUnreachable);
  }
  const needed = neededBy(planning, ({ address }) => deferred.has(formatAddress(address)));
  const addresses = new Set([...needed].map(({ address }) => formatAddress(address)));
  return doomed.filter(({ address }) => {
    const isNeeded = addresses.has(formatAddress(address));
    if (isNeeded) defer(planning, address, 'something deferred depends on it');
    return !isNeeded;
  });
}

function neededBy(
  { ledger }: Planning,
  isUser: (stored: StoredResource) => boolean,
): Set<StoredResource> {
  return reachable(ledger.resources.filter(isUser), (stored) => ledger.dependenciesOf(stored));
}

/**
 * An app leaves no cluster while this plan cannot see it through on one that an `anyOf` has chosen
 * since. That state has it there does not tell that it ever became ready.
 */
function deferDepartures(
  planning: Planning,
  changes: ReadonlyMap<string, Change>,
  doomed: readonly StoredResource[],
): void {
  const { desired, ledger } = planning;
  const latest = new Map<App | undefined, { cluster: string; born: number }>();
  for (const [key, { address }] of desired.resources) {
    const { cluster = '' } = address.instance;
    const app = desired.apps.get(outermostNode(address.instance));
    if (changes.has(key) || !app?.standIns.includes(cluster)) continue;
    const born = ledger.current(key)?.born ?? Infinity;
    if (born > (latest.get(app)?.born ?? 0)) latest.set(app, { cluster, born });
  }
  for (const { address, born } of doomed) {
    const arrival = latest.get(desired.apps.get(outermostNode(address.instance)));
    if (!arrival || arrival.born <= born || !hasLeft(desired, address)) continue;
    defer(planning, address, `its app is not seen to run on ${arrival.cluster}`);
  }
}
