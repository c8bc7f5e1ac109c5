import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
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
import type { ExampleName } from './example-names.js';
import { writeExample } from './examples.js';
import { readInputs } from './inputs.js';
import type { CommonOptions } from './options.js';
import { loadProject, type Project } from './project.js';
import { findSource, missingBlueprint, parseSource } from './source.js';
import { kindOf } from './text-file.js';

export interface InitOptions extends CommonOptions {
  /** The starter project to write. Default: `hello`, where there is no project. */
  readonly example?: ExampleName;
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
    const written = (await wantsStarter(command, options))
      ? await writeExample(command, options.example)
      : [];
    const project = await loadProject(command, options);
    const { state } = await readState(command, project, true);
    const source = await findSource(
      command,
      project.blueprint,
      project.blueprints,
      options.upgrade ? 'upgrade' : 'write',
    );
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

async function wantsStarter(command: Command, options: InitOptions): Promise<boolean> {
  const project = await loadProject(command, options);
  const isUnused = async (): Promise<boolean> =>
    project.blueprint === 'blueprint.yaml' &&
    !(await kindOf(join(command.directory, project.blueprint))) &&
    (await readState(command, project, true)).state.resources.length === 0;
  if (await isUnused()) return true;
  if (options.example === undefined) return false;
  throw failure('file-exists', 'There is a project here already, so no example is written.', {
    hint: 'Start in an empty folder.',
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
