import { isInlineScript } from '../blueprint/nodes/scripts.js';
import { parseBlueprint, type Blueprint } from '../blueprint/parse.js';
import { newestVersion, versionName } from '../blueprint/syntax/version.js';
import type { Interfaces, OperationDefinition } from '../blueprint/types/operations.js';
import type { TypeTable } from '../blueprint/types/type-table.js';
import { builtInLibrary } from '../catalog/library.js';
import { loadSupport, type TaskSupport } from '../catalog/plugins.js';
import type { BuiltInTypes } from '../catalog/reference/blueprint-schema.js';
import { baseOrigin, builtInOrigins } from '../catalog/reference/built-in-imports.js';
import type {
  DeclaredOperation,
  DeclaredType,
  Origin,
  Structure,
} from '../catalog/reference/declared-type.js';
import { isScriptSupported, isTaskSupported } from '../catalog/reference/task-support.js';
import type { Files } from '../model/files.js';

/**
 * The built-in types as the parser builds them, so that inheritance and defaults have one meaning.
 * The base types come first, and again with each plugin, which may redefine them.
 */
export async function readBuiltInTypes(): Promise<BuiltInTypes> {
  const origins = await builtInOrigins();
  const types: DeclaredType[] = [];
  const dataTypes: Structure[] = [];
  for (const origin of origins) {
    const blueprint = await importing(origin.import);
    types.push(...(await declaredTypesOf(blueprint, () => origin)));
    dataTypes.push(...allOf(blueprint.types.data.table));
  }
  return { imports: origins.map((origin) => origin.import), types, dataTypes };
}

async function importing(reference: string): Promise<Blueprint> {
  const main = JSON.stringify({
    tosca_definitions_version: versionName(newestVersion),
    imports: [...new Set([baseOrigin.import, reference])],
  });
  const files: Files = {
    read: async (path) => (path === 'main' ? main : undefined),
    exists: async () => false,
    readTree: async () => undefined,
  };
  const { blueprint } = await parseBlueprint('main', { files, library: builtInLibrary });
  if (!blueprint) throw new Error(`The built-in declarations of ${reference} are not valid.`);
  return blueprint;
}

/** A blueprint's node types, then its relationship types. `isFile` knows its scripts' paths. */
export async function declaredTypesOf(
  { types, plugins }: Blueprint,
  originOf: (name: string) => Origin,
  isFile: (path: string) => boolean = () => false,
): Promise<DeclaredType[]> {
  const support = await loadSupport(plugins.map(({ name }) => name));
  const operationsOf = (interfaces: Interfaces, side?: 'source' | 'target'): DeclaredOperation[] =>
    [...interfaces].flatMap(([name, definition]) => {
      const implementation = definition.implementation?.text;
      if (implementation === undefined) return [];
      const inputs = [...Object.keys(definition.inputs), ...definition.wanted];
      const supported = isSupported(implementation, definition, isFile, support);
      return [{ name, ...(side && { side }), implementation, inputs, supported }];
    });
  return [
    ...allOf(types.nodes).map(({ interfaces, ...type }) => ({
      ...type,
      ...originOf(type.name),
      kind: 'node' as const,
      cloud: support.flatMap((it) => ('map' in it && it.describe?.(type.hierarchy)) || [])[0],
      operations: operationsOf(interfaces),
    })),
    ...allOf(types.relationships).map(({ sourceInterfaces, targetInterfaces, ...type }) => ({
      ...type,
      ...originOf(type.name),
      kind: 'relationship' as const,
      operations: [
        ...operationsOf(sourceInterfaces, 'source'),
        ...operationsOf(targetInterfaces, 'target'),
      ],
    })),
  ];
}

function isSupported(
  implementation: string,
  { inputs }: OperationDefinition,
  isFile: (path: string) => boolean,
  support: readonly TaskSupport[],
): boolean {
  if (isInlineScript(implementation)) return true;
  const isPath = implementation.includes('/') || isFile(implementation);
  return isPath
    ? isScriptSupported(implementation)
    : isTaskSupported(implementation, inputs, support);
}

function allOf<T>(table: TypeTable<T>): T[] {
  return [...table.names()].flatMap((name) => table.get(name) ?? []);
}
