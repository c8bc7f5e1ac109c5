import { isAbsolute, join, relative } from 'node:path';
import { publishedBy } from '../../catalog/composition/inheritance.js';
import type { InstanceIds } from '../../catalog/instance-ids.js';
import { mapInstances, type MappedTopology } from '../../catalog/mapped-instances.js';
import { loadSupport } from '../../catalog/plugins.js';
import { aliasesOf, formatInstance, instanceSlotOf } from '../../model/address.js';
import { defaultTenant } from '../../model/composition.js';
import { failure, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { groupBy } from '../../model/grouping.js';
import type { State } from '../../model/state.js';
import type { Instance } from '../../model/topology.js';
import type { Command } from '../command.js';
import { pathOnDisk } from './archive-paths.js';
import type { Composed } from './compose.js';
import type { Unit } from './units.js';

/** Maps each deployment of the plan with its own files and plugins, and makes one topology of all. */
export async function mapAndMerge(
  command: Command,
  composed: Composed,
  ids: InstanceIds,
  state: State,
): Promise<MappedTopology> {
  const units = composed.units.map((unit) => {
    const instances = ids.renumber(unit.topology.instances);
    return { ...unit, topology: { ...unit.topology, instances } };
  });
  const everyInstance = units.length > 1 ? byText(units) : undefined;
  const records = groupBy(
    state.resources.filter(({ deposed }) => !deposed),
    ({ address }) => instanceSlotOf(address.instance),
  );
  const parts: (MappedTopology & { readonly unit: Unit })[] = [];
  for (const unit of units) {
    const support = await loadSupport(unit.blueprint.plugins.map(({ name }) => name));
    const folder = await folderOnDisk(command, unit);
    const surroundings = {
      deployment: unit.id,
      origin: {
        tenant: state.decisions.origin?.tenant ?? defaultTenant,
        deployment: (unit === units[0] && state.decisions.origin?.deployment) || unit.id,
      },
      stored: ({ address, lifecycle }: Instance) =>
        aliasesOf(address, lifecycle).flatMap((it) => records.get(instanceSlotOf(it)) ?? []),
      files: unit.source.files,
      projectPath: (path: string) =>
        isAbsolute(path) ? path : relative(command.directory, join(folder, path)),
      warn: (diagnostic: Diagnostic) => command.report([diagnostic]),
    };
    parts.push({
      unit,
      ...(await mapInstances(unit.topology, support, surroundings, everyInstance)),
    });
  }

  const [root, ...children] = parts;
  if (!root) throw new Error('A plan has no main blueprint.');
  return {
    topology: {
      ...root.topology,
      instances: parts.flatMap(({ topology }) => topology.instances),
      providers: parts.flatMap(({ topology }) => topology.providers),
      outputs: [
        ...root.topology.outputs,
        ...children.flatMap(({ unit, topology }) => publishedBy(unit.id, topology)),
      ],
    },
    mapped: new Map([...composed.mapped, ...parts.flatMap(({ mapped }) => [...mapped])]),
    providers: [...new Set(parts.flatMap(({ providers }) => providers))],
    problems: [composed, ...parts].flatMap(({ problems }) => problems),
  };
}

/** An input of a Component may read any instance of the plan. */
function byText(units: readonly Unit[]): Map<string, Instance> {
  const instances = new Map<string, Instance>();
  for (const instance of units.flatMap(({ topology }) => topology.instances)) {
    const text = formatInstance(instance.address);
    if (instances.has(text)) {
      throw failure('duplicate-address', `Two nodes have the address ${text}.`, instance.locate());
    }
    instances.set(text, instance);
  }
  return instances;
}

/** A saved plan holds what it read from an archive, which need not be at hand any more. */
async function folderOnDisk(command: Command, { source, folder }: Unit): Promise<string> {
  return pathOnDisk(command, source.folder, folder, 'read').catch((thrown: unknown) => {
    if (thrown instanceof TopoplanError) return join(source.folder, folder);
    throw thrown;
  });
}
