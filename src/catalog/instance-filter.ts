import { formatInstance, modulesOf, namesOfInstance, namesOfModule } from '../model/address.js';
import { error, TopoplanError } from '../model/diagnostic.js';
import { suggest } from '../model/suggestion.js';
import type { Instance } from '../model/topology.js';
import { compositionKindOf } from './composition/kinds.js';

/** Cloudify's filters. An instance must match one name of each list that has any. */
export interface InstanceFilter {
  /** A Component's name stands for all that is inside it too. */
  readonly node?: readonly string[];
  /** Instance ids, or texts such as `web[1]`. */
  readonly instance?: readonly string[];
  /** Each stands for the types that derive from it too. */
  readonly type?: readonly string[];
}

const namers: Record<keyof InstanceFilter, (instance: Instance) => readonly string[]> = {
  node: ({ address, hierarchy }) => [
    ...(compositionKindOf(hierarchy) ? namesOfModule(address) : namesOfInstance(address)),
    ...modulesOf(address).flatMap(namesOfModule),
  ],
  instance: ({ id, address }) => [
    id,
    ...[address, ...modulesOf(address)].map((it) => formatInstance(it)),
  ],
  type: ({ type, hierarchy }) => [type, ...hierarchy],
};

/** A misspelt name must not pass for an empty selection, so it throws. */
export function filterInstances(all: readonly Instance[], filter: InstanceFilter): Instance[] {
  const kinds = (['node', 'instance', 'type'] as const).filter((kind) => filter[kind]?.length);
  const problems = kinds.flatMap((kind) => {
    const known = new Set(all.flatMap(namers[kind]));
    const lead = kind === 'type' ? 'No instance is of the type' : `There is no ${kind}`;
    return (filter[kind] ?? [])
      .filter((name) => !known.has(name))
      .map((name) =>
        error(`unknown-${kind}`, `${lead} "${name}".`, { hint: suggest(name, known) }),
      );
  });
  if (problems.length > 0) throw new TopoplanError(problems);
  return all.filter((instance) =>
    kinds.every((kind) => namers[kind](instance).some((name) => filter[kind]?.includes(name))),
  );
}
