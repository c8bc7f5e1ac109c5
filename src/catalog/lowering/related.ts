import type { ScriptLink } from '../../model/script-program.js';
import type { Task } from '../../model/task.js';
import type { Scheduled } from '../sequences.js';
import { layoutOf, type Layout, type Layouts } from './layout.js';

interface Reader extends Pick<Scheduled, 'via'> {
  readonly task: Task;
  readonly target?: Layout;
}

/** What `ctx` must know of the topology around one instance. */
export interface Related {
  /** The instances whose relationships can be read, and those relationships. */
  readonly links: ReadonlyMap<Layout, readonly ScriptLink[]>;
  /** Their targets. */
  readonly targets: ReadonlySet<Layout>;
}

/** State holds a copy of each target, so this goes only as far as the scripts are seen to go. */
export function relatedTo(layout: Layout, readers: readonly Reader[], layouts: Layouts): Related {
  const goesOn = readers.some(({ task }) => task.ctx?.reach === 'all');
  const sources = new Set<Layout>();
  for (const { task, target, via } of readers) {
    if ((task.ctx?.reach ?? 'none') === 'none') continue;
    sources.add(layout);
    // `ctx.capabilities` are those of the instance whose interface the operation is in.
    if (target && via?.side === 'target') sources.add(target);
  }

  const links = new Map<Layout, ScriptLink[]>();
  const targets = new Set<Layout>();
  for (const source of sources) {
    const found = source.instance.relationships.map(({ type, hierarchy, target: text }) => {
      const target = layoutOf(layouts, text);
      targets.add(target);
      if (goesOn) sources.add(target);
      return { type, hierarchy, target: target.instance.id };
    });
    links.set(source, found);
  }
  return { links, targets };
}
