import { basename } from 'node:path';
import type { Blueprint } from '../blueprint/parse.js';
import { parseYaml } from '../model/yaml.js';
import { baseOrigin, pluginOrigin } from '../catalog/reference/built-in-imports.js';
import type { DeclaredType, Origin } from '../catalog/reference/declared-type.js';
import { TopoplanError, warning } from '../model/diagnostic.js';
import type { Files } from '../model/files.js';
import { formatJson } from '../model/json.js';
import type { Shapes } from '../model/shape.js';
import { emptyState } from '../model/state.js';
import { isMap, mapOf, member } from '../model/value.js';
import type { Command } from './command.js';
import { declaredTypesOf } from './declared-types.js';
import { loadDrivers } from './drivers.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { findSource, parseSource, sourceOver, type Source } from './source.js';

/** The types that a project's blueprint can use. */
export interface ProjectTypes {
  /** Its own, and the built-in ones in the releases that it imports. */
  readonly declared: readonly DeclaredType[];
  /** By provider source. A provider that is not installed is left out, with a warning. */
  loadProviders(): Promise<ReadonlyMap<string, Shapes>>;
}

const none: ProjectTypes = { declared: [], loadProviders: async () => new Map() };

export async function readProjectTypes(
  command: Command,
  options: CommonOptions,
  builtIn: readonly DeclaredType[],
): Promise<ProjectTypes> {
  const project = await loadProject(command, options);
  const found = await findSource(command, project.blueprint, project.blueprints, 'read');
  if (!found) return none;
  const source = withoutNodes(command, found);
  const { blueprint } = await parseSource(command, source, project.sensitiveInputs);
  if (!blueprint) {
    const message = `${found.path} has errors, so its own types and its providers' are left out.`;
    command.report([warning('invalid-blueprint', message, { hint: 'Run "topoplan validate".' })]);
    return none;
  }
  const { contents } = source.files;
  const isFile = (path: string): boolean => member(contents, path) !== undefined;
  return {
    declared: await declaredTypesOf(blueprint, originsIn(blueprint, builtIn), isFile),
    loadProviders: () => loadInstalled(command, blueprint, source.folder),
  };
}

const typeSections = new Set([
  'tosca_definitions_version',
  'imports',
  'inputs',
  'plugins',
  'data_types',
  'node_types',
  'relationships',
]);

/** Leaves out what no type rests on: people look a type up while its node is still wrong. */
function withoutNodes(command: Command, source: Source): Source {
  const files: Files = {
    exists: (path) => source.files.exists(path),
    readTree: (path) => source.files.readTree(path),
    read: async (path) => {
      const text = await source.files.read(path);
      const { value } = parseYaml(text ?? '', basename(path));
      if (!isMap(value)) return text;
      return formatJson(mapOf(Object.entries(value).filter(([key]) => typeSections.has(key))));
    },
  };
  return sourceOver(command, source, files);
}

/** A type is the blueprint's own unless a built-in import of the blueprint declares its name. */
function originsIn(
  { plugins }: Blueprint,
  builtIn: readonly DeclaredType[],
): (name: string) => Origin {
  const imported = [baseOrigin, ...plugins.map(({ name }) => pluginOrigin(name))];
  const families = new Set(imported.map(({ family }) => family));
  const origins = new Map<string, Origin>();
  for (const { name, family, import: line } of builtIn) {
    if (families.has(family) && !origins.has(name)) origins.set(name, { family, import: line });
  }
  return (name) => origins.get(name) ?? { family: 'blueprint' };
}

async function loadInstalled(
  command: Command,
  { providers }: Blueprint,
  blueprintDirectory: string,
): Promise<Map<string, Shapes>> {
  const loaded = new Map<string, Shapes>();
  for (const provider of providers) {
    const needs = {
      providers: [provider],
      state: emptyState,
      blueprintDirectory,
      writeLock: false,
    };
    try {
      for (const [source, shapes] of await loadDrivers(command, needs)) loaded.set(source, shapes);
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      const message = `The types of ${provider.source} are left out. ${thrown.message}`;
      command.report([warning('missing-provider', message, { hint: 'Run "topoplan init".' })]);
    }
  }
  return loaded;
}
