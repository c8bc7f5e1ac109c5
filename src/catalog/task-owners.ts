import type { InterfaceDeclarations, Library } from '../model/library.js';
import { implementationOf } from './declare/operations.js';
import type { TaskOwners } from './lowering/gaps.js';

/** Reads the base types and the named plugins, to tell a built-in type's tasks from a blueprint's. */
export async function loadTaskOwners(
  library: Library,
  plugins: readonly string[],
): Promise<TaskOwners> {
  const owners = new Map<string, Set<string>>();
  const add = (type: string, ...all: (InterfaceDeclarations | undefined)[]): void => {
    const tasks = all
      .flatMap((interfaces) => Object.values(interfaces ?? {}))
      .flatMap((operations) => Object.values(operations))
      .map(implementationOf);
    owners.set(type, new Set(tasks.map((task) => task.slice(0, task.indexOf('.')))));
  };
  for (const reference of [
    'cloudify/types/types.yaml',
    ...plugins.map((name) => `plugin:${name}`),
  ]) {
    const entry = library.find(reference);
    if (!entry || entry.kind === 'unsupported') continue;
    const { nodeTypes = {}, relationships = {} } = await entry.load();
    for (const [name, type] of Object.entries(nodeTypes)) add(name, type.interfaces);
    for (const [name, type] of Object.entries(relationships)) {
      add(name, type.sourceInterfaces, type.targetInterfaces);
    }
  }
  return owners;
}
