import type { Expression } from '../../model/expression.js';
import type { Instance, Operation, Operations, Topology } from '../../model/topology.js';
import { operationsOf } from '../instance-operations.js';
import type { Linker } from './linker.js';

/** The topology with all that it reads of other deployments put in. */
export async function linkTopology(topology: Topology, linker: Linker): Promise<Topology> {
  return {
    ...topology,
    instances: await inTurn(topology.instances, (instance) =>
      expressionsOf(instance).some((it) => linker.isNeededBy(it))
        ? linkInstance(instance, linker)
        : instance,
    ),
    providers: await inTurn(topology.providers, async (provider) => ({
      ...provider,
      settings: await linker.link(provider.settings),
    })),
    resourceTags: await linker.link(topology.resourceTags),
    outputs: await inTurn(topology.outputs, async (output) => ({
      ...output,
      value: await linker.link(output.value),
    })),
  };
}

function expressionsOf(instance: Instance): Expression[] {
  const { properties, providerSettings = null, relationships } = instance;
  return [
    properties,
    providerSettings,
    ...relationships.map((it) => it.properties),
    ...operationsOf(instance).map(([, { inputs }]) => inputs),
  ];
}

async function linkInstance(instance: Instance, linker: Linker): Promise<Instance> {
  const { properties, providerSettings, operations, relationships } = instance;
  const linkAll = async (all: Operations): Promise<Operations> =>
    new Map(
      await inTurn([...all], async ([name, operation]): Promise<[string, Operation]> => [
        name,
        { ...operation, inputs: await linker.link(operation.inputs) },
      ]),
    );
  return {
    ...instance,
    properties: await linker.link(properties),
    ...(providerSettings && { providerSettings: await linker.link(providerSettings) }),
    operations: await linkAll(operations),
    relationships: await inTurn(relationships, async (relationship) => ({
      ...relationship,
      properties: await linker.link(relationship.properties),
      sourceOperations: await linkAll(relationship.sourceOperations),
      targetOperations: await linkAll(relationship.targetOperations),
    })),
  };
}

/** One at a time, since a linker follows one trail. */
async function inTurn<T, U>(
  items: readonly T[],
  change: (item: T) => U | Promise<U>,
): Promise<U[]> {
  const changed: U[] = [];
  for (const item of items) changed.push(await change(item));
  return changed;
}
