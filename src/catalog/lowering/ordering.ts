import { referencesOf, type Reference } from '../../model/expression.js';
import { appendTo } from '../../model/graph.js';
import type { Resource } from '../../model/resource.js';
import { lateView, type View } from './attributes.js';
import { dropSoftEdges, reportCycles, type Wishes } from './cycles.js';
import { attempt, type Draft, type Lowering } from './draft.js';
import { bodiesOf, partsBefore, type Layout } from './layout.js';
import { suppliersAmong } from './suppliers.js';
import { triggersOf, type Ties } from './topology-edges.js';

/**
 * A provider's references are orderings. A script's give way inside a cycle and are read when it
 * runs, as does any reader's wish to come after the scripts that write on what it reads,
 * or after the namespace or definition that it needs.
 */
export function orderDrafts(
  lowering: Lowering,
  drafts: readonly Draft[],
  ties: ReadonlyMap<Layout, Ties>,
): Map<string, Resource> {
  const { problems } = lowering;
  const writes = new Set(
    drafts.flatMap(({ part, amends }) => amends.map((key) => `${part.key} ${key}`)),
  );
  const writers = new Map<string, string[]>();
  for (const { part, amends } of drafts)
    for (const target of amends) appendTo(writers, target, part.key);
  // A writer takes turns with the others, so what they write is never its to compare.
  const viewOf = ({ part, references }: Draft, dropped: ReadonlySet<string> = new Set()): View => ({
    isLate: false,
    seesAmendments: (key) => {
      const others = writers.get(key);
      return (
        others !== undefined &&
        !writes.has(`${part.key} ${key}`) &&
        others.every((it) => !dropped.has(it))
      );
    },
    ...(references === 'soft' && { isOutOfReach: (key: string) => dropped.has(key) }),
  });
  const pinningViewOf = (draft: Draft, dropped?: ReadonlySet<string>): View => {
    const view = viewOf(draft, dropped);
    const pins = (key: string): boolean =>
      !dropped?.has(key) && (!writers.has(key) || view.seesAmendments(key));
    return { ...lateView, pins };
  };

  const suppliersOf = suppliersAmong(drafts);
  const consider = (draft: Draft, dropped?: ReadonlySet<string>): Considered => {
    const { layout, part } = draft;
    const { inputs, connection, after = null } = draft.read(viewOf(draft, dropped));
    const references = referencesOf([inputs, connection.settings, after]);
    const tie = ties.get(layout);
    const own = partsBefore(layout, part).map(({ key }) => key);
    const later = new Set(part === layout.before ? bodiesOf(layout).map(({ key }) => key) : []);
    const replaceWith = tie ? triggersOf(layout, part, tie) : [];
    const earlier = replaceWith.filter((key) => !later.has(key));
    const inside = part === layout.scripts ? (tie?.inside ?? []) : [];
    const hard = new Set([...(tie?.targets ?? []), ...own, ...inside, ...earlier]);
    const suppliers = suppliersOf(draft).map((supplier) => supplier.part.key);
    const soft = new Set(suppliers.filter((key) => !dropped?.has(key)));
    for (const { address, reading } of references) {
      (draft.references === 'hard' ? hard : soft).add(address);
      if (reading === 'amended') for (const writer of writers.get(address) ?? []) soft.add(writer);
    }
    return { draft, inputs, connection, references, replaceWith, hard, soft };
  };

  const graph = new Map(
    drafts.flatMap((draft) =>
      attempt(problems, () => [[draft.part.key, consider(draft)] as const]),
    ),
  );
  const cycles = reportCycles(graph, (from, to) =>
    graph
      .get(from)
      ?.references.find(({ address }) => address === to)
      ?.locate?.(),
  );
  problems.push(...cycles);
  const dropped = dropSoftEdges(graph);
  return new Map(
    [...graph].map(([key, first]): [string, Resource] => {
      const { draft, inputs, connection, replaceWith, hard, soft } = dropped.has(key)
        ? consider(first.draft, dropped.get(key))
        : first;
      const { amends, lifecycle, locate, part, importId, isPinned, isEntangled } = draft;
      const [late = {}] = attempt(problems, () => [
        draft.late(pinningViewOf(draft, dropped.get(key))),
      ]);
      const dependencies = [...new Set([...hard, ...soft])];
      return [
        key,
        {
          address: part.address,
          connection,
          inputs,
          late,
          dependencies,
          replaceWith,
          amends,
          lifecycle,
          locate,
          ...(importId && { importId }),
          ...(isEntangled && { isEntangled }),
          ...(isPinned && { isPinned }),
        },
      ];
    }),
  );
}

interface Considered extends Wishes, Pick<Resource, 'inputs' | 'connection' | 'replaceWith'> {
  readonly draft: Draft;
  readonly references: readonly Reference[];
}
