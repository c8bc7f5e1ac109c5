import { formatAddress } from '../model/address.js';
import { TopoplanError } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import { Ledger } from '../model/ledger.js';
import { isEffective, type Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, recordEntry } from '../model/state.js';
import type { Journal } from '../model/store.js';
import type { Connections } from './connections.js';
import { Refresher } from './refresh.js';
import { laneOf, type Run } from './run.js';
import { walk } from './walk.js';

/**
 * Reads the entangled resources that a plan has touched, or has touched a dependent of, once it has
 * been applied. A route shows in its table, and that must not pass for drift at the next plan.
 */
export async function rereadEntangled(
  run: Run,
  connections: Connections,
  journal: Journal,
  { plan, desired }: { readonly plan: Plan; readonly desired: Desired },
): Promise<void> {
  const changed = new Set(
    plan.changes.filter(isEffective).map(({ address }) => formatAddress(address)),
  );
  const touched = new Set([
    ...changed,
    ...[...changed].flatMap((address) => desired.resources.get(address)?.dependencies ?? []),
    ...plan.prior.flatMap(({ address, dependencies }) =>
      changed.has(formatAddress(address)) ? Object.keys(dependencies) : [],
    ),
  ]);
  const due = [...touched].flatMap((address) =>
    desired.resources.get(address)?.isEntangled ? (journal.ledger.current(address) ?? []) : [],
  );
  if (due.length === 0) return;
  const state = journal.ledger.toState();
  const pending = new Set(state.pending.map(({ resource }) => objectKey(resource)));
  const refresher = new Refresher(run, connections, new Ledger(state), () => true);
  await walk({
    vertices: due.filter((stored) => !pending.has(objectKey(stored))),
    needs: () => [],
    lane: ({ connection, address }) => laneOf(run, connection.driver, address),
    stop: AbortSignal.any([run.stop, journal.signal]),
    visit: async (stored) => {
      try {
        const { prior } = await refresher.refresh(stored);
        const isNews = prior && !sameValue(prior.object.value, stored.object.value);
        if (isNews)
          await journal.append(recordEntry({ put: [{ ...stored, object: prior.object }] }));
      } catch (thrown) {
        // What cannot be read now, or seems gone, is for the next plan to report.
        if (!(thrown instanceof TopoplanError)) throw thrown;
      }
      return 'done' as const;
    },
  });
}
