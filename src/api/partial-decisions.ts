import { standingAlone } from '../model/composition.js';
import type { Plan } from '../model/plan.js';
import type { Decisions } from '../model/state.js';

/**
 * What to store for a plan that has a focus. The blueprint may hold edits that such a plan does not
 * carry out, so what `wanted` lacks is forgotten only by a plan that deletes.
 */
export function partialDecisions(stored: Decisions, wanted: Decisions, plan: Plan): Decisions {
  const does = (action: string): boolean => plan.changes.some((it) => it.action === action);
  const deletes = does('delete');
  const kept = <T extends object>(before: T, after: T): T =>
    deletes ? after : { ...before, ...after };
  const [was, is] = [stored.standing ?? standingAlone, wanted.standing ?? standingAlone];
  return {
    ...wanted,
    instanceIds: kept(stored.instanceIds, wanted.instanceIds),
    instanceIndexes: kept(stored.instanceIndexes, wanted.instanceIndexes),
    placements: deletes || does('create') ? wanted.placements : stored.placements,
    counts: { ...stored.counts, ...wanted.counts },
    standing: {
      uses: { ...was.uses, ...is.uses },
      components: kept(was.components, is.components),
    },
  };
}
