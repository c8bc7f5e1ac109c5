import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Blueprint } from '../blueprint/parse.js';
import { compositionKindOf } from '../catalog/composition/kinds.js';
import { loadSupport } from '../catalog/plugins.js';
import { failure } from '../model/diagnostic.js';
import type { ProviderRequirement } from '../model/topology.js';
import { withCommand, type Command } from './command.js';
import type { Compilation } from './compile.js';
import { askStore, leniently } from './composition/answers.js';
import { Assembly } from './composition/assembly.js';
import { readState } from './deployment.js';
import { installAll, requirementsOf } from './drivers.js';
import { readInputs } from './inputs.js';
import { manifestName } from './manifest.js';
import type { CommonOptions } from './options.js';
import { loadProject, type Project } from './project.js';
import { findSource, missingBlueprint, parseSource } from './source.js';
import { starterFiles } from './starter.js';
import { kindOf } from './text-file.js';

export interface InitOptions extends CommonOptions {
  /** Take the newest allowed version of each provider, in place of the locked one. */
  readonly upgrade?: boolean;
}

export type InitResult = {
  /** The starter files that were written, if there was no blueprint. */
  readonly written: readonly string[];
  readonly providers: readonly { readonly name: string; readonly version: string }[];
};

/** Writes a starter project where there is none, and installs and locks the project's providers. */
export async function init(options: InitOptions = {}): Promise<InitResult> {
  // A folder that cannot be made is reported by the command, as one that is missing.
  await mkdir(resolve(options.directory ?? '.'), { recursive: true }).catch(() => {});
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { state } = await readState(command, project, true);
    const find = (): ReturnType<typeof findSource> =>
      findSource(
        command,
        project.blueprint,
        project.blueprints,
        options.upgrade ? 'upgrade' : 'write',
      );
    const isNew =
      project.blueprint === 'blueprint.yaml' && state.resources.length === 0 && !(await find());
    const written = isNew ? await writeStarter(command) : [];
    const source = await find();
    if (!source && state.resources.length === 0) throw missingBlueprint(project.blueprint);

    const parsed = source && (await parseSource(command, source, project.sensitiveInputs));
    command.check(parsed?.diagnostics ?? []);
    const blueprints =
      source && parsed?.blueprint
        ? await withComponents(command, project, { source, state }, parsed.blueprint)
        : [];
    const requirements = requirementsOf(
      (await Promise.all(blueprints.map(providersOf))).flat(),
      state,
    );
    const installed = await installAll(command, requirements, {
      writeLock: true,
      upgrade: options.upgrade === true,
    });
    return {
      written,
      providers: [...installed.values()].map(({ name, version }) => ({ name, version })),
    };
  });
}

/** Those that it imports, and those whose resources its plugins' nodes become. */
async function providersOf({
  providers,
  plugins,
  nodes,
}: Blueprint): Promise<ProviderRequirement[]> {
  const mappings = (await loadSupport(plugins.map(({ name }) => name))).filter((it) => 'map' in it);
  const used = mappings.filter((mapping) =>
    [...nodes.values()].some(({ hierarchy }) => mapping.describe?.(hierarchy)?.kind === 'mapped'),
  );
  return [...providers, ...used.flatMap(({ provider }) => provider ?? [])];
}

/** The blueprint, and those of its Components as far as the manifest's inputs tell which they are. */
async function withComponents(
  command: Command,
  project: Project,
  { source, state }: Pick<Compilation, 'source' | 'state'>,
  blueprint: Blueprint,
): Promise<Blueprint[]> {
  const nodes = [...blueprint.nodes.values()];
  if (!nodes.some(({ hierarchy }) => compositionKindOf(hierarchy))) return [blueprint];
  const { name, deployment, labels, sensitiveInputs } = project;
  const inputs = await readInputs(command, project.inputs);
  const ask = leniently(askStore(command, project));
  const settings = { name, deployment, labels, sensitiveInputs, isStrict: false, writeLock: true };
  const assembly = new Assembly(command, { ...settings, source, state, inputs, ask }, blueprint);
  const { units, problems, gaps } = await assembly.bind(sensitiveInputs);
  command.check([...problems, ...gaps]);
  return [...new Set(units.map((unit) => unit.blueprint))];
}

async function writeStarter({ directory }: Command): Promise<string[]> {
  const hasManifest = (await kindOf(join(directory, manifestName))) !== undefined;
  const files = new Map(
    [...starterFiles].filter(([path]) => !hasManifest || path !== manifestName),
  );
  for (const path of files.keys()) {
    if (await kindOf(join(directory, path))) {
      throw failure('file-exists', `The starter project would overwrite ${path}.`, {
        hint: 'Start in an empty folder, or write a blueprint.yaml here.',
      });
    }
  }
  for (const [path, text] of files) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), text, { flag: 'wx' });
  }
  return [...files.keys()];
}
