import { dependencyOrder } from '../model/graph.js';
import { bodiesOf, layoutOf, partsOf, type Layout, type Layouts, type Part } from './layout.js';

/** What relationships mean for an instance's resources. All are canonical addresses. */
export interface Ties {
  /** The resources of its targets. A target that has none stands for its own targets'. */
  readonly targets: readonly string[];
  /** The nearest node that contains it and is one resource, and no script. */
  readonly containingBody: string | undefined;
  /** The nearest node that contains it and is made by scripts alone. */
  readonly containingScripts: string | undefined;
}

export function tieTogether(layouts: Layouts): Map<Layout, Ties> {
  const targetsOf = ({ instance }: Layout): Layout[] =>
    instance.relationships.map(({ target }) => layoutOf(layouts, target));
  const ties = new Map<Layout, Ties>();
  for (const layout of dependencyOrder(layouts.values(), targetsOf)) {
    const targets = targetsOf(layout).flatMap((target) => {
      const own = partsOf(target).map(({ key }) => key);
      return own.length > 0 ? own : (ties.get(target)?.targets ?? []);
    });
    const containment = layout.instance.relationships.find(({ isContainment }) => isContainment);
    const container = containment && layoutOf(layouts, containment.target);
    const outer = container && ties.get(container);
    const [body, ...others] = container ? bodiesOf(container) : [];
    const managed = body?.address.mode === 'managed' && others.length === 0 ? body : undefined;
    ties.set(layout, {
      targets: [...new Set(targets)],
      containingBody: managed?.key ?? outer?.containingBody,
      containingScripts: (body ? undefined : container?.scripts?.key) ?? outer?.containingScripts,
    });
  }
  return ties;
}

/**
 * The resources whose replacement takes a part with it. Replacing a host reinstalls what it
 * contains, but a script's edit never replaces a provider's resource.
 */
export function triggersOf(layouts: Layouts, layout: Layout, part: Part, ties: Ties): string[] {
  const { before, scripts } = layout;
  if (part !== before && part !== scripts)
    return ties.containingBody === undefined ? [] : [ties.containingBody];
  const linked = (
    part === scripts ? scripts.schedule.install.concat(scripts.schedule.uninstall) : []
  )
    .flatMap(({ via }) => (via ? [layoutOf(layouts, via.relationship.target)] : []))
    .flatMap((target) => [...keysOf(target), target.scripts?.key]);
  const triggers = [...keysOf(layout), ties.containingBody, ties.containingScripts, ...linked];
  return [...new Set(triggers.filter((key) => key !== undefined))];
}

function keysOf(layout: Layout): string[] {
  return bodiesOf(layout).map(({ key }) => key);
}
