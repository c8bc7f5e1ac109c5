import type { Cluster } from '../model/fleet.js';
import { suggest } from '../model/suggestion.js';
import { clusterId } from './cluster-entry.js';
import { inOrder, type Fleet } from './fleet.js';
import type { Group, Intent, Term } from './intent.js';

/** What an intent's terms find in a fleet. */
export interface Matches {
  /** Each cluster that `allOf` asks for, with the first term that does. */
  readonly required: ReadonlyMap<Cluster, Term>;
  /** The candidates of each group, in the order of their ids. */
  readonly groups: readonly (readonly Cluster[])[];
}

/** Reports each term that finds nothing, and each group that nothing can satisfy. */
export function matchIntent(intent: Intent, fleet: Fleet): Matches {
  const required = new Map<Cluster, Term>();
  for (const term of intent.required) {
    for (const cluster of matchTerm(term, fleet, true)) {
      if (!required.has(cluster)) required.set(cluster, term);
    }
  }
  const groups = intent.groups.map((group) => candidatesOf(group, fleet));
  if (required.size === 0 && groups.every(({ length }) => length === 0)) {
    const message = `The intent of "${intent.app}" matches no cluster.`;
    intent.field.refuse('no-clusters', message, 'Give it a term that matches one.');
    return { required, groups };
  }
  for (const [index, { field }] of intent.groups.entries()) {
    const candidates = groups[index] ?? [];
    if (candidates.length === 0) {
      field.refuse('unsatisfied-group', `No cluster satisfies this anyOf of "${intent.app}".`);
    } else if (candidates.every((cluster) => cluster.cordoned && !required.has(cluster))) {
      const message = `Every cluster that matches this anyOf of "${intent.app}" is cordoned.`;
      const hint = `Add another cluster to it, or lift the cordon on ${candidates[0]?.id}.`;
      field.refuse('unsatisfied-group', message, hint);
    }
  }
  return { required, groups };
}

function candidatesOf({ terms }: Group, fleet: Fleet): readonly Cluster[] {
  const lists = terms.map((term) => matchTerm(term, fleet, false));
  const [only] = lists;
  if (only && lists.length === 1) return only;
  return inOrder(fleet, lists);
}

/** A candidate that is named may be missing, so that a cluster can leave the fleet. */
function matchTerm(term: Term, fleet: Fleet, isRequired: boolean): readonly Cluster[] {
  const { provider, kind, text, field } = term;
  const known = fleet.providers.get(provider)?.[kind];
  const found = known?.get(text);
  if (found) return found;
  const response = kind === 'name' && !isRequired ? 'warn' : 'refuse';
  const near = (name: string, names: Iterable<string>): string | undefined =>
    field.deservesHint ? suggest(name, names) : undefined;
  if (!known) {
    const message = `The fleet has no provider "${provider}".`;
    field[response]('unknown-provider', message, near(provider, fleet.providers.keys()));
  } else if (kind === 'name') {
    const message = `The fleet has no cluster ${clusterId(provider, text)}.`;
    field[response]('unknown-cluster', message, near(text, known.keys()));
  } else {
    const message = `No cluster of "${provider}" has the label "${text}".`;
    field.warn('unmatched-label', message, near(text, known.keys()));
  }
  return [];
}
