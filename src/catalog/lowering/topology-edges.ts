import { formatInstance } from '../../model/address.js';
import { dependencyOrder } from '../../model/graph.js';
import { groupBy } from '../../model/grouping.js';
import {
  bodiesOf,
  hasBody,
  layoutOf,
  partsOf,
  type Layout,
  type Layouts,
  type Part,
} from './layout.js';

/** What relationships mean for an instance's resources. All are canonical addresses. */
export interface Ties {
  /** The resources of its targets. A target that has none stands for its own targets'. */
  readonly targets: readonly string[];
  /** For a Component: the resources that come last inside it. */
  readonly inside: readonly string[];
  /** The main resource of the nearest node that contains it and owns one. */
  readonly containingBody: string | undefined;
  /** The nearest node that contains it and is made by scripts alone. */
  readonly containingScripts: string | undefined;
}

export function tieTogether(layouts: Layouts): Map<Layout, Ties> {
  const targetsOf = ({ instance }: Layout): Layout[] =>
    instance.relationships.map(({ target }) => layoutOf(layouts, target));
  const modules = groupBy(layouts.values(), ({ instance: { address } }) =>
    address.within ? formatInstance(address.within) : undefined,
  );
  const ties = new Map<Layout, Ties>();
  /** What must be there for an instance to count as installed. */
  const ends = new Map<Layout, readonly string[]>();

  /** Ties the instances of one blueprint, and gives the resources that come last in it. */
  const tieModule = (members: readonly Layout[], around: Omit<Ties, 'inside'>): string[] => {
    for (const layout of dependencyOrder(members, targetsOf)) {
      const related = targetsOf(layout).flatMap((target) => ends.get(target) ?? []);
      const targets = related.length > 0 ? [...new Set(related)] : around.targets;
      const containment = layout.instance.relationships.find(({ isContainment }) => isContainment);
      const container = containment && layoutOf(layouts, containment.target);
      const outer = (container && ties.get(container)) ?? around;
      const main = container && mainOf(container);
      const scripts = container && !hasBody(container) ? container.scripts : undefined;
      const own = {
        targets,
        containingBody: main?.key ?? outer.containingBody,
        containingScripts: scripts?.key ?? outer.containingScripts,
      };
      const { before, mapped, instance } = layout;
      const inside = mapped?.encloses
        ? tieModule(modules.get(formatInstance(instance.address)) ?? [], {
            ...own,
            targets: before ? [before.key] : targets,
          })
        : [];
      ties.set(layout, { ...own, inside });
      const last = [...partsOf(layout).map(({ key }) => key), ...(layout.scripts ? [] : inside)];
      ends.set(layout, last.length > 0 ? last : targets);
    }
    const needed = new Set(members.flatMap(targetsOf));
    return [...new Set(members.flatMap((it) => (needed.has(it) ? [] : (ends.get(it) ?? []))))];
  };
  const nothing = { targets: [], containingBody: undefined, containingScripts: undefined };
  tieModule(modules.get(undefined) ?? [], nothing);
  return ties;
}

/** The resource that a mapping has marked, or else the only one. A look-up holds nothing. */
function mainOf(layout: Layout): Part | undefined {
  const bodies = bodiesOf(layout);
  const marked = layout.mapped?.parts.find(({ resource }) => resource.isMain);
  const main = marked ?? (bodies.length === 1 ? bodies[0] : undefined);
  return main?.address.mode === 'managed' ? main : undefined;
}

/**
 * The resources whose replacement takes a part with it. Replacing a host reinstalls what it
 * contains, but a script's edit never replaces a provider's resource.
 */
export function triggersOf(layout: Layout, part: Part, ties: Ties): string[] {
  const { before, scripts } = layout;
  if (part !== before && part !== scripts)
    return ties.containingBody === undefined ? [] : [ties.containingBody];
  // A Component's unlink is with its early scripts, and its establish must follow that.
  const early = layout.mapped?.encloses && part === scripts ? before?.key : undefined;
  const triggers = [...keysOf(layout), early, ties.containingBody, ties.containingScripts];
  return [...new Set(triggers.filter((key) => key !== undefined))];
}

function keysOf(layout: Layout): string[] {
  return bodiesOf(layout).map(({ key }) => key);
}
