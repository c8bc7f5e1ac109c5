import { formatInstance } from '../model/address.js';
import { TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import type { Instance, Operations, ProviderRequirement, Topology } from '../model/topology.js';
import { withOperations } from './instance-operations.js';
import { withLoginsConcealed } from './logins.js';
import type { Mapped, Mapping, MappingContext } from './mapping.js';
import { bindOperations } from './mapping/bound-operations.js';
import type { TaskSupport } from './plugins.js';

export interface MappedTopology {
  /** Without the operations that resources stand in for, and with the tasks of the others. */
  readonly topology: Topology;
  /** By the canonical text of the instance. */
  readonly mapped: ReadonlyMap<string, Mapped>;
  /** Those that the mapped resources need. */
  readonly providers: readonly ProviderRequirement[];
  readonly problems: readonly Diagnostic[];
}

/** Has each plugin's mapping say what its instances become. `elsewhere` has the rest of the plan. */
export async function mapInstances(
  topology: Topology,
  support: readonly TaskSupport[],
  surroundings: Omit<MappingContext, 'instances' | 'instanceAt' | 'resourceTags'>,
  elsewhere?: ReadonlyMap<string, Instance>,
): Promise<MappedTopology> {
  const mapped = new Map<string, Mapped>();
  const problems: Diagnostic[] = [];
  const providers = new Set<ProviderRequirement>();
  const mappings = support.filter((it) => 'map' in it);
  const binders = support.filter((it) => 'bind' in it);

  const byText = new Map(topology.instances.map((it) => [formatInstance(it.address), it]));
  const instanceAt = (text: string): Instance => {
    const instance = byText.get(text) ?? elsewhere?.get(text);
    if (!instance) throw new Error(`The topology has no instance ${text}.`);
    return instance;
  };
  const context = {
    ...surroundings,
    resourceTags: topology.resourceTags,
    instances: topology.instances,
    instanceAt,
  };
  const stripped = new Map<Operations, Operations>();
  const mapOne = async (text: string, instance: Instance): Promise<Instance> => {
    for (const mapping of mappings) {
      try {
        const result = await mapping.map(instance, context);
        if (!result) continue;
        mapped.set(text, result);
        if (mapping.provider && result.resources.length > 0) providers.add(mapping.provider);
      } catch (thrown) {
        if (!(thrown instanceof TopoplanError)) throw thrown;
        problems.push(...thrown.diagnostics);
      }
      return withOperations(instance, (all) => withoutTasks(all, mapping), stripped);
    }
    return instance;
  };
  const instances: Instance[] = [];
  for (const [text, instance] of byText) {
    const bound = await bindOperations(await mapOne(text, instance), binders, context);
    instances.push(withLoginsConcealed(bound, binders));
  }
  return { topology: { ...topology, instances }, mapped, providers: [...providers], problems };
}

function withoutTasks(operations: Operations, mapping: Mapping): Operations {
  return new Map(
    [...operations].filter(
      ([, { implementation: it }]) =>
        it.kind !== 'plugin' || it.plugin !== mapping.plugin || !mapping.covers(it.task),
    ),
  );
}
