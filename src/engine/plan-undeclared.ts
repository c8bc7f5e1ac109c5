import { formatAddress, formatDeclaration, outermostNode } from '../model/address.js';
import { TopoplanError } from '../model/diagnostic.js';
import type { Scope } from '../model/evaluation.js';
import { referencesOf } from '../model/expression.js';
import { reachable } from '../model/graph.js';
import type { Change, Goal, Reason } from '../model/plan.js';
import type { Connection } from '../model/resource.js';
import { objectKey, type StoredResource } from '../model/state.js';
import { blankChange } from './change.js';
import { isOwned } from './claims.js';
import type { Link } from './connections.js';
import { hasLeft } from './departures.js';
import { defer, noteSetback, type Planning } from './planning.js';
import { isReachable } from './refresh.js';
import { laneOf } from './run.js';
import { storedScope } from './scope.js';
import { walk } from './walk.js';

/**
 * Refreshes resources from state alone, each after the look-ups that give its credentials. The
 * blueprint's credentials are preferred where it has any for the same place.
 */
export async function refreshStored(
  planning: Planning,
  resources: readonly StoredResource[],
): Promise<void> {
  const { run, desired, ledger, refresher } = planning;
  const sources = (stored: StoredResource): StoredResource[] =>
    referencesOf(stored.connection.settings).flatMap(
      ({ address }) => ledger.dependency(stored, address) ?? [],
    );
  const managed = resources.filter(({ address }) => address.mode === 'managed');
  const needed = reachable(managed, (stored) =>
    sources(stored).filter(({ address }) => address.mode === 'data'),
  );
  const needs = new Map([...needed].map((stored) => [stored, sources(stored)]));
  const declared = new Map(desired.connections.map((each) => [connectionKey(each), each]));
  const scope = storedScope(run, ledger);
  const outcomes = await walk({
    vertices: [...needed],
    needs: (stored) => needs.get(stored) ?? [],
    lane: ({ connection, address }) => laneOf(run, connection.driver, address),
    stop: run.stop,
    progress: { open: run.openGauge, title: 'Reading', label: (it) => formatAddress(it.address) },
    visit: async (stored) => {
      const resource = desired.resources.get(formatAddress(stored.address));
      const connection = resource?.connection ?? declared.get(connectionKey(stored.connection));
      try {
        const link = connection && usableLink(planning, connection, stored, scope);
        await refresher.refresh(stored, link, resource);
        return 'done';
      } catch (thrown) {
        noteSetback(planning, resource ?? stored, thrown);
        return 'failed';
      }
    },
  });
  for (const [{ address }, outcome] of outcomes) {
    if (outcome === 'skipped') defer(planning, address, 'its credentials cannot be looked up');
  }
}

function connectionKey({ driver, name }: Pick<Connection, 'driver' | 'name'>): string {
  return `${driver} ${name}`;
}

function usableLink(
  { connections }: Planning,
  connection: Connection,
  stored: StoredResource,
  scope: Scope,
): Link | undefined {
  if (!isReachable(connection, stored)) return undefined;
  try {
    const link = connections.declared(connection, scope);
    return link.isKnown ? link : undefined;
  } catch (thrown) {
    // Settings that the blueprint cannot give today must not keep state's own from being used.
    if (thrown instanceof TopoplanError) return undefined;
    throw thrown;
  }
}

/** The deletions of those of `resources` that the refresh has left in the ledger. */
export function planDeletions(
  { run, desired, ledger, claims }: Planning,
  goal: Goal,
  resources: readonly StoredResource[],
): Change[] {
  const declaredNodes = new Set(
    [...desired.resources.values()].map(({ address }) => formatDeclaration(address) + address.part),
  );
  return resources.flatMap((stale) => {
    const stored = ledger.find(objectKey(stale));
    if (!stored) return [];
    const { address, connection, deposed } = stored;
    const isDeclared = declaredNodes.has(formatDeclaration(address) + address.part);
    const isPlacedNoMore =
      isDeclared &&
      address.instance.cluster !== undefined &&
      !desired.apps.has(outermostNode(address.instance));
    const reason: Reason =
      hasLeft(desired, address) || isPlacedNoMore
        ? { kind: 'unplaced' }
        : { kind: isDeclared ? 'scaled-down' : 'undeclared' };
    return {
      ...blankChange(address, connection.driver, stored),
      action: isOwned(run, stored) && !claims.isStillWanted(stored) ? 'delete' : 'forget',
      reason: goal === 'destroy' || deposed ? null : reason,
    };
  });
}
