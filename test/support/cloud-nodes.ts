import { bindBlueprint } from '../../src/blueprint/bind.js';
import { builtInLibrary } from '../../src/catalog/library.js';
import { mapInstances } from '../../src/catalog/mapped-instances.js';
import type { MappedResource } from '../../src/catalog/mapping.js';
import { formatInstance } from '../../src/model/address.js';
import { TopoplanError } from '../../src/model/diagnostic.js';
import { memoryFiles } from './memory-files.js';
import type { PlanJson } from './project.js';
import { parseText } from './test-blueprint.js';

export type Values = Record<string, unknown>;

export function nodes(...lines: string[]): string {
  return `node_templates:\n${lines.join('')}`;
}

/** What each resource is to be, by its address without `prefix`. */
export function plannedValues(
  { resource_changes }: PlanJson,
  prefix = '',
): Record<string, Values | null> {
  return Object.fromEntries(
    resource_changes.map(({ address, change }) => [address.replace(prefix, ''), change.after]),
  );
}

/** What the nodes of a blueprint that imports one cloud's plugin become. No provider runs. */
export async function mappedResources(
  cloud: string,
  support: Parameters<typeof mapInstances>[1],
  body: string,
): Promise<readonly MappedResource[]> {
  const text = `imports: [cloudify/types/types.yaml, plugin:cloudify-${cloud}-plugin]\n${body}`;
  const { blueprint, diagnostics } = await parseText(text, {}, { library: builtInLibrary });
  const names = { deployment: 'prod', blueprintName: 'shop', instanceId: formatInstance };
  const options = { given: [], sensitive: new Set<string>(), missingInputs: 'error' } as const;
  const bound = blueprint && bindBlueprint(blueprint, { ...options, ...names });
  if (!bound?.topology) throw new TopoplanError(bound?.diagnostics ?? diagnostics);
  const { mapped, problems } = await mapInstances(bound.topology, support, {
    deployment: 'prod',
    origin: { tenant: 'default_tenant', deployment: 'prod' },
    stored: () => [],
    files: memoryFiles({}),
    projectPath: (path) => path,
    warn: () => {},
  });
  if (problems.length > 0) throw new TopoplanError(problems);
  return [...mapped.values()].flatMap((it) => it.resources);
}
