import type { Mapped, Mapping } from '../mapping.js';
import { functionOf } from '../mapping/bindings.js';
import type { TaskSupport } from '../plugins.js';
import { mapCloudConfig } from './cloud-config.js';
import { mapFile } from './file.js';
import { bindHostFile, mapHostFile } from './host-file.js';
import { mapKey } from './key.js';
import { mapSecrets } from './secret-entries.js';

type MapNode = (
  ...args: Parameters<Mapping['map']>
) => Promise<Mapped | undefined> | Mapped | undefined;

function among(...functions: readonly string[]): (task: string) => boolean {
  return (task) => functions.includes(functionOf(task));
}

function mapping(plugin: string, covers: Mapping['covers'], map: MapNode): Mapping {
  return { plugin, covers, map: async (instance, context) => map(instance, context) };
}

/** Keys, stored secrets, cloud-config and files. */
export const utilityMappings: readonly TaskSupport[] = [
  mapping('keys', among('create', 'delete'), mapKey),
  mapping('secrets', among('create', 'update', 'delete', 'read'), mapSecrets),
  mapping('cloudinit', among('update', 'delete'), mapCloudConfig),
  mapping('cfy_files', among('create', 'delete'), mapFile),
  // On a host the tasks stay, for the binder.
  mapping('cfy_files', among(), mapHostFile),
  { plugin: 'cfy_files', covers: among('create', 'delete'), bind: bindHostFile },
];
