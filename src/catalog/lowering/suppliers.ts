import { sameExpression } from '../../model/equality.js';
import { appendTo } from '../../model/graph.js';
import type { Draft } from './draft.js';

/**
 * Finds the resources that provide what another requires on its cluster, such as its namespace.
 * Two nodes may spell the way to one cluster differently, so where none has the same settings, all
 * the candidates count.
 */
export function suppliersAmong(drafts: readonly Draft[]): (draft: Draft) => Draft[] {
  const keyOf = ({ layout }: Draft, name: string): string =>
    `${layout.instance.address.cluster ?? ''} ${name}`;
  const providers = new Map<string, Draft[]>();
  for (const draft of drafts) {
    for (const name of draft.names?.provides ?? []) appendTo(providers, keyOf(draft, name), draft);
  }
  return (draft) => {
    if (!draft.names) return [];
    const { requires, connection } = draft.names;
    return requires.flatMap((name) => {
      const all = (providers.get(keyOf(draft, name)) ?? []).filter((other) => other !== draft);
      const near = all.filter(({ names }) =>
        sameExpression(connection.settings, names?.connection.settings),
      );
      return near.length > 0 ? near : all;
    });
  };
}
