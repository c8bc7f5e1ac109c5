import type { Declarations } from '../../model/library.js';
import { builtInPlugins } from '../plugins.js';
import type { Origin } from './declared-type.js';

export const baseOrigin = { family: 'base', import: 'cloudify/types/types.yaml' };

export function pluginOrigin(name: string, version?: string): Required<Origin> {
  return {
    family: name.replace(/^cloudify-|-plugin$/g, ''),
    import: `plugin:${name}${version === undefined ? '' : `?version=${version}`}`,
  };
}

/** A plugin does not list its generations, but each has the first release of a major version. */
const olderReleases = ['3.0', '2.0', '1.0'];

/** An import for each set of built-in declarations: the base types, the plugins, then their pasts. */
export async function builtInOrigins(): Promise<Required<Origin>[]> {
  const seen = new Set<Declarations>();
  const origins = [baseOrigin];
  for (const version of [undefined, ...olderReleases]) {
    for (const plugin of builtInPlugins) {
      const declarations = await plugin.load(version);
      if (!seen.has(declarations)) origins.push(pluginOrigin(plugin.name, version));
      seen.add(declarations);
    }
  }
  return origins;
}
