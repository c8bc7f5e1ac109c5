import { modulePrefix, type InstanceAddress } from '../model/address.js';
import { groupBy } from '../model/grouping.js';
import { mapOf, type ValueMap } from '../model/value.js';
import { present } from './terraform-values.js';

/** A resource's JSON, and the modules that it is inside, the outermost first. */
export interface ModuleMember {
  readonly modules: readonly InstanceAddress[];
  readonly json: ValueMap;
}

/** A module of `planned_values` or of a state, with a child module for each instance of one. */
export function moduleValues(members: readonly ModuleMember[], depth = 0): ValueMap {
  const { resources, inner } = split(members, depth, (within) => modulePrefix({ within }));
  const children = inner.map(([prefix, inside]) => ({
    ...moduleValues(inside, depth + 1),
    address: prefix.slice(0, -1),
  }));
  return present({ resources, child_modules: children });
}

/** A module of `configuration`, with one call of each module however many instances it has. */
export function moduleConfiguration(members: readonly ModuleMember[], depth = 0): ValueMap {
  const { resources, inner } = split(members, depth, ({ node }) => node);
  const calls = inner.map(
    ([name, inside]) => [name, { module: moduleConfiguration(inside, depth + 1) }] as const,
  );
  return present({ resources, module_calls: mapOf(calls) });
}

function split(
  members: readonly ModuleMember[],
  depth: number,
  nameOf: (module: InstanceAddress) => string,
): { resources: ValueMap[]; inner: [string, ModuleMember[]][] } {
  const groups = groupBy(members, ({ modules }) => {
    const module = modules[depth];
    return module && nameOf(module);
  });
  return {
    resources: (groups.get(undefined) ?? []).map(({ json }) => json),
    inner: [...groups].filter((it): it is [string, ModuleMember[]] => it[0] !== undefined),
  };
}
