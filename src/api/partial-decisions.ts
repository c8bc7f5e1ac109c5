import { scalesIn } from '../engine/holding.js';
import type { ResourceAddress } from '../model/address.js';
import { standingAlone } from '../model/composition.js';
import type { Plan } from '../model/plan.js';
import type { Decisions } from '../model/state.js';

/**
 * What to store for a plan that has a focus. The blueprint may hold edits that such a plan does not
 * carry out, so what `wanted` lacks is forgotten only by a plan that scales in.
 */
export function partialDecisions(
  stored: Decisions,
  wanted: Decisions,
  plan: Plan,
  focus: (address: ResourceAddress) => boolean,
): Decisions {
  const deletes = scalesIn(plan.changes, focus);
  const creates = plan.changes.some(({ action }) => action === 'create');
  const kept = <T extends object>(before: T, after: T): T =>
    deletes ? after : { ...before, ...after };
  const [was, is] = [stored.standing ?? standingAlone, wanted.standing ?? standingAlone];
  return {
    ...wanted,
    instanceIds: kept(stored.instanceIds, wanted.instanceIds),
    instanceIndexes: kept(stored.instanceIndexes, wanted.instanceIndexes),
    placements: deletes || creates ? wanted.placements : stored.placements,
    counts: { ...stored.counts, ...wanted.counts },
    standing: {
      uses: { ...was.uses, ...is.uses },
      components: kept(was.components, is.components),
    },
  };
}
