import { formatInstance } from '../../model/address.js';
import { appendTo } from '../../model/graph.js';
import type { Instance } from '../../model/topology.js';

const indexes = new WeakMap<readonly Instance[], ReadonlyMap<string, readonly Instance[]>>();

/** The instances that have a relationship to this one. One pass over `instances` serves all calls. */
export function sourcesOf(target: Instance, instances: readonly Instance[]): readonly Instance[] {
  const index = indexes.get(instances) ?? byTarget(instances);
  indexes.set(instances, index);
  return index.get(formatInstance(target.address)) ?? [];
}

function byTarget(instances: readonly Instance[]): Map<string, Instance[]> {
  const sources = new Map<string, Instance[]>();
  for (const instance of instances) {
    const targets = new Set(instance.relationships.map(({ target }) => target));
    for (const target of targets) appendTo(sources, target, instance);
  }
  return sources;
}
